"""The tools that reach across sessions: `search_chats` and `remember`."""

from itertools import islice

from pydantic import Field

from sbtui.context.labels import Labels
from sbtui.context.memory import add_memory
from sbtui.context.past_chats import excerpts
from sbtui.core.action import Action
from sbtui.core.model import Strict
from sbtui.core.text import counted
from sbtui.notes.terms import terms
from sbtui.store.search import search_messages
from sbtui.tools.base import Output, Prepared, Tool, ToolContext, in_thread, read_tool

SHOWN = 8


class SearchChats(Strict):
    query: str


class Remember(Strict):
    text: str = Field(description="One lasting preference or fact, in a sentence")


def _search(given: SearchChats, context: ToolContext) -> Output:
    messages = (found for found in search_messages(terms(given.query), 5 * SHOWN) if found.turn != context.turn)
    shown = list(islice(excerpts(messages, context.scope), SHOWN))
    return Output(
        content="\n\n".join(excerpt.as_text() for excerpt in shown),
        summary=counted(len(shown), "message"),
        notes=[file for excerpt in shown for file in excerpt.notes],
    )


def _prepare_remember(given: Remember, context: ToolContext) -> Prepared:
    def propose() -> Output:
        memory = add_memory(given.text, context.session.payer_id, Labels(context.session).files_behind(context.turn))
        if memory.status == "approved":
            return Output("That is remembered already.")
        notice = f"The model would like to remember: {memory.text}\nKeep it with /remember approve {memory.id}"
        return Output("It will be remembered once the user has reviewed it.", "awaits review", notices=[notice])

    # The review is its approval, so it does not ask as well.
    return in_thread(propose, Action(effect="edit", summary="Propose a memory", permitted=True))


search_chats = read_tool("search_chats", "Search the user's earlier chats.", SearchChats, _search)
remember = Tool("remember", "Propose something to remember in later sessions.", Remember, _prepare_remember)
