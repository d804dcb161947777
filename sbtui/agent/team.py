"""Sub-agents. A child is a session of its own on the same loop, with its parent's settings, rights and budget."""

import asyncio
import os
import re
from contextlib import ExitStack, aclosing
from pathlib import Path

from pydantic import Field

from sbtui.agent.chat import Chat
from sbtui.agent.runner import Runner
from sbtui.agent.turn import Delegation, Turn
from sbtui.context.markers import find_markers
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.core.settings import Names, TurnSettings
from sbtui.core.text import shorten
from sbtui.notes.sources import file_of
from sbtui.store import history
from sbtui.store.sessions import Session
from sbtui.tools.base import READ, Output, Prepared, Tool, ToolContext

AT_ONCE = 4
FINDINGS_LENGTH = 4000
DESCRIPTION = (
    "Hand a side task to a sub-agent, which returns short findings. Keep the critical path for yourself. "
    f"Calls made in one step run at once, up to {AT_ONCE}."
)
_CLAIM = re.compile(r"^\W*verification\W+(passed|failed|not run)\b.*", re.IGNORECASE | re.MULTILINE)
_SHOWN_IN_PARENT = (ev.LlmCall, ev.LlmResult, ev.ToolCall, ev.ToolResult, ev.Error, ev.TurnEnd)


class Assignment(Strict):
    goal: str
    deliverable: str = Field("", description="What it must return")
    ownership_scope: Names = Field([], description="The only files and folders that it may change; none to only read")
    shared_context: str = Field("", description="What it needs to know; it sees nothing of this conversation")
    coordination_notes: str = Field("", description="What the others are doing")
    verification: str = Field("", description="How it should check its result")


class Team:
    """The children of one turn."""

    def __init__(self, turn: Turn, parent: Chat) -> None:
        self._turn, self._parent = turn, parent
        self._places = asyncio.Semaphore(AT_ONCE)
        self._owned: list[Path] = []
        self.tool = Tool("delegate_task", DESCRIPTION, Assignment, self._prepare, "side by side")

    def _prepare(self, task: Assignment, context: ToolContext) -> Prepared:
        if not task.goal.strip():
            raise SbError("Give the sub-agent a goal.")
        scope = [_place(path, context.folder) for path in task.ownership_scope]
        turn = self._turn
        delegation = Delegation(tuple(map(str, scope)), turn.has_read_private(), context.filters, turn.traffic)
        return Prepared(READ, lambda: self._run(task, scope, delegation, context))

    async def _run(self, task: Assignment, scope: list[Path], delegation: Delegation, context: ToolContext) -> Output:
        if any(new.is_relative_to(old) or old.is_relative_to(new) for new in scope for old in self._owned):
            raise SbError("That ownership scope overlaps another sub-agent's. Give each its own files.")
        self._owned += scope
        try:
            async with self._places:
                return await self._supervise(task, delegation, context)
        finally:
            self._owned = [place for place in self._owned if place not in scope]

    async def _supervise(self, task: Assignment, delegation: Delegation, context: ToolContext) -> Output:
        turn, model = self._turn, self._turn.provider.capabilities
        choices = turn.settings.model_dump(include=set(TurnSettings.model_fields), exclude_unset=True)
        choices |= {"provider": model.provider, "model": model.model, "subagents": False}
        # Plan mode's modes come along, but only the parent stores a plan.
        choices["chat_mode"] = "ask" if turn.settings.chat_mode == "plan" else turn.settings.chat_mode
        session = Session(origin="child", parent_id=turn.session.id, title=shorten(task.goal, 60))
        child = await asyncio.to_thread(Chat, session, choices, self._parent.can_ask, turn.folder)
        child.toolbox = self._parent.toolbox
        start = ev.TurnStart(text=_brief(task), filters=delegation.filters)
        checked = False
        with ExitStack() as waiting:
            async with aclosing(Runner(child, delegation).run(start)) as events:
                async for event in events:
                    checked |= isinstance(event, ev.ToolCall) and not event.automatic
                    if isinstance(event, ev.ToolConfirm):
                        waiting.enter_context(turn.clock.paused())
                    elif isinstance(event, ev.ToolDecision):
                        waiting.close()
                    await _relay(event, session, context)
        assert isinstance(event, ev.TurnEnd)
        notes = [label.file for label in await asyncio.to_thread(history.labels, session)]
        return _findings(event, checked, notes)


def _place(path: str, folder: Path) -> Path:
    path = path.removesuffix("**").removesuffix("*")
    here = folder / os.path.expanduser(path)  # noqa: PTH111
    return Path(os.path.realpath(here if here.exists() else file_of(path) or here))


def _brief(task: Assignment) -> str:
    parts = {name: ", ".join(value) if isinstance(value, list) else value for name, value in task if name != "goal"}
    details = [f"{name.replace('_', ' ').capitalize()}: {value}" for name, value in parts.items() if value]
    return "\n".join([task.goal, "", *details]).strip()


async def _relay(event: ev.Event, child: Session, context: ToolContext) -> None:
    if isinstance(event, ev.ToolConfirm | ev.ToolDecision):
        # Not wrapped, so that every door answers and replays a child's approval as it does the parent's.
        await context.record(event.model_copy(update={"agent": child.title}))
    elif isinstance(event, _SHOWN_IN_PARENT):
        # The child's own record holds the bulk.
        changes = {"changes": event.data.get("changes", [])} if isinstance(event, ev.ToolResult) else {}
        bulk: dict[str, object] = {"passages": [], "citations": [], "data": changes, "provider_state": {}}
        light = event.model_copy(update={name: empty for name, empty in bulk.items() if hasattr(event, name)})
        await context.record(ev.AgentEvent(call_id=context.call_id, agent_id=child.id, agent=child.title, event=light))


def _findings(end: ev.TurnEnd, checked: bool, notes: list[str]) -> Output:
    claims = _CLAIM.findall(end.text)
    verification = claims[-1].lower() if claims else "not run"
    if verification == "passed" and not checked:
        verification = "claimed, but it called no tool"
    text = _CLAIM.sub("", _with_anchors(end)).strip()[:FINDINGS_LENGTH]
    flagged = [f"Flagged: {warning.reason}" for warning in end.warnings]
    return Output(
        content="\n".join(filter(None, [text, *flagged, end.reason, f"Verification: {verification}"])),
        summary=f"{end.status} · verification {verification}",
        passages=[citation.passage.model_copy(update={"n": 0}) for citation in end.citations],
        notes=notes,
        withheld=end.withheld,
        denials=end.denials,
        data={"status": end.status, "verification": verification},
        failed=end.status != "done",
    )


def _with_anchors(end: ev.TurnEnd) -> str:
    """The child's numbers mean nothing in the parent's session, so its markers become the sources' names."""
    anchors = {citation.passage.n: citation.passage.anchor for citation in end.citations}
    text = end.text
    for marker in reversed(find_markers(text)):
        names = "; ".join(anchors.get(number, "no such source") for number in marker.numbers)
        text = f"{text[: marker.start]}({names}){text[marker.end :]}"
    return text
