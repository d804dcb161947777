"""`search_chats`: what was said in earlier sessions."""

from datetime import date

from sbtui.context.labels import Labels
from sbtui.context.markers import defuse_markers
from sbtui.core.model import Strict
from sbtui.core.text import counted, shorten
from sbtui.notes.terms import terms
from sbtui.policy.taint import within
from sbtui.store import history
from sbtui.store.sessions import get_session
from sbtui.tools.base import Output, ToolContext, read_tool

SHOWN = 8
EXCERPT_WIDTH = 600


class SearchChats(Strict):
    query: str


def _search(given: SearchChats, context: ToolContext) -> Output:
    output, excerpts = Output(), list[str]()
    for found in history.search_messages(terms(given.query), 5 * SHOWN):
        session = get_session(found.session_id)
        if not session or found.turn == context.turn or len(excerpts) == SHOWN:
            continue
        labels = Labels(session)
        if not context.scope.private and within(found.turn, labels.private_turns()):
            continue
        said = found.text
        if found.role == "user" and not context.scope.private:
            # As typed, it may mention a private note; as it was passed on, it does not.
            said = history.context_by_turn(session, "said").get(found.turn, "")
        output.notes += labels.files_behind(found.turn)
        text = defuse_markers(shorten(said, EXCERPT_WIDTH))
        excerpts.append(f"{date.fromtimestamp(found.created_at)}, session {session.id}, {found.role}: {text}")
    output.content, output.summary = "\n\n".join(excerpts), counted(len(excerpts), "message")
    return output


search_chats = read_tool("search_chats", "Search the user's earlier chats.", SearchChats, _search)
