"""Commands that look at the notes, with no model."""

from sbtui.agent.chat import Chat
from sbtui.agent.project import narrowed
from sbtui.commands.outcome import Outcome
from sbtui.core.errors import UsageError
from sbtui.core.evidence import OWNER, Filters
from sbtui.notes.loops import open_loops
from sbtui.notes.search import search as search_notes
from sbtui.views import lists
from sbtui.views.search import results


def search(chat: Chat, query: str) -> Outcome:
    if not query:
        raise UsageError("Say what to look for: /search vendor contract")
    found = search_notes(query, OWNER, top_k=chat.settings.top_k, filters=narrowed(Filters(), chat.settings.project))
    return Outcome(results(found))


def loops(chat: Chat, flag: str) -> Outcome:
    if flag not in ("", "--all", "all"):
        raise UsageError("/loops takes only --all. To narrow the list, ask: open loops for Alpha")
    found = open_loops(OWNER, narrowed(Filters(), chat.settings.project), include_closed=bool(flag))
    return Outcome(lists.loops(found))
