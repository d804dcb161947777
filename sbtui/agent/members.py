"""A project member's session. Its limits belong to the session, so they hold whichever door runs its turns."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sbtui.agent.project import linked_project
from sbtui.core import events as ev
from sbtui.core.config import Values
from sbtui.core.errors import UsageError
from sbtui.core.evidence import OWNER, Citation, Passage, Scope
from sbtui.store.sessions import Session
from sbtui.tools.registry import Equipment

if TYPE_CHECKING:
    from sbtui.store.projects import Project

AnyEvent = TypeVar("AnyEvent", bound=ev.BaseEvent)
PROFILE = "general"
CONFINED: Values = {
    "agent_profile": PROFILE,
    "approval_mode": "read_only",
    "tool_sets": ["research"],
    "web": "off",
    "subagents": False,
}
TOOLS = {"local_search", "read_file", "grep", "list_notes", "open_loops", "decisions", "backlinks", "update_plan"}
"""Those that read nothing but notes. Briefs, reports and the graph also tell of other people's records."""
FAILED = "The model could not answer. Try again, or tell the machine's owner, who can see why."
PAUSED = "A budget is used up, so the session is paused until the machine's owner lets it go on."


def is_members(session: Session) -> bool:
    return session.origin == "member"


def confined(session: Session, choices: Values) -> Values:
    """In another project it would gather notes that the member could read once it came back."""
    from sbtui.notes.projects import find_project

    own, wanted = session.choices.get("project"), choices.get("project")
    if own and wanted != own and not (wanted and find_project(wanted).id == own):
        raise UsageError("This is a member's session, and it stays in its project. /fork makes a copy that is yours.")
    return choices | CONFINED


def scope_over(projects: Iterable[Project]) -> Scope:
    """Not the generated files, since a workforce writes about all projects at once."""
    files = {item.file for project in projects for item in project.own_knowledge}
    return Scope(private=False, within=tuple({*files, *map(os.path.realpath, files)}))


def scope_in(session: Session) -> Scope:
    return scope_over(filter(None, [linked_project(session.choices.get("project", ""))]))


def confine(equipment: Equipment) -> Equipment:
    """Without the owner's standing instructions and skills."""
    return Equipment({name: tool for name, tool in equipment.tools.items() if name in TOOLS}, read_only=True)


def known_names(session: Session, folder: Path) -> Callable[[str], bool]:
    """Whether a file or note of some name exists, as far as the session's person may know."""
    from sbtui.notes.catalog import link_resolver

    if is_members(session):
        find_theirs = link_resolver(scope_in(session))
        return lambda name: find_theirs(name) is not None
    find_note = link_resolver(OWNER)
    return lambda name: os.path.exists(folder / name) or find_note(name) is not None  # noqa: PTH110


def is_for_members(event: ev.Event) -> bool:
    """Notices and providers' errors tell of the owner's servers, budgets and settings. `turn.end` has the outcome."""
    return not (isinstance(event, ev.Notice) or (isinstance(event, ev.Error) and event.stage == "provider"))


def without_file(passage: Passage) -> Passage:
    return passage.model_copy(update={"file": ""})


def redacted(event: AnyEvent) -> AnyEvent:
    """Without what was measured over all the notes, and what tells of the owner's disk, keys, servers and spending."""
    changes: dict[str, object]
    match event:
        case ev.ToolResult(passages=passages):
            changes = {"withheld": 0, "data": {}, "notes": [], "passages": list(map(without_file, passages))}
        case ev.TurnContext():
            changes = {"withheld": 0, "notes": []}
        case ev.LlmCall():
            changes = {"sent": []}
        case ev.TurnEnd(status=status, reason=reason, citations=citations):
            changes = {
                "withheld": 0,
                "reason": {"failed": FAILED, "paused": PAUSED}.get(status, reason),
                "citations": [Citation(passage=without_file(one.passage), status=one.status) for one in citations],
            }
        case ev.Error():
            changes = {"text": FAILED}
        case ev.HealthGate():
            changes = {"risks": []}
        case _:
            return event
    return event.model_copy(update=changes)
