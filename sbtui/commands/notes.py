"""Commands that look at the notes, with no model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sbtui.agent.project import narrowed
from sbtui.commands.outcome import Outcome, plain
from sbtui.core.errors import UsageError
from sbtui.core.evidence import OWNER, Filters

if TYPE_CHECKING:
    from rich.console import RenderableType

    from sbtui.agent.chat import Chat


def search(chat: Chat, query: str) -> Outcome:
    from sbtui.notes.search import search as search_notes
    from sbtui.views.search import results

    if not query:
        raise UsageError("Say what to look for: /search vendor contract")
    found = search_notes(query, OWNER, top_k=chat.settings.top_k, filters=narrowed(Filters(), chat.settings.project))
    return _with_notices(results(found), found.notices)


def loops(chat: Chat, flag: str) -> Outcome:
    from sbtui.notes.loops import open_loops
    from sbtui.views import lists

    if flag not in ("", "--all", "all"):
        raise UsageError("/loops takes only --all. To narrow the list, ask: open loops for Alpha")
    found = open_loops(OWNER, narrowed(Filters(), chat.settings.project), include_closed=bool(flag))
    return _with_notices(lists.loops(found), found.notices)


def _with_notices(view: RenderableType, notices: list[str]) -> Outcome:
    """A list that lacks a whole source must say so."""
    if not notices:
        return Outcome(view)
    from rich.console import Group

    return Outcome(Group(view, plain(*notices, style="dim")))
