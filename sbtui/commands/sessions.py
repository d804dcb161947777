"""Commands about the session itself."""

from sbtui.agent import steps
from sbtui.agent.chat import Chat
from sbtui.agent.turn import Turn
from sbtui.commands.outcome import Outcome, plain, say
from sbtui.store.sessions import Session


def clear(chat: Chat, _: str) -> Outcome:
    old = chat.session
    chat.switch(Session(origin=old.origin), old.choices)
    kept = f"The last one is kept as {old.id}." if old.message_count else ""
    return Outcome(plain(f"Started a new session. {kept}".strip()), session_changed=True)


async def compact(chat: Chat, _: str) -> Outcome:
    if chat.settings.provider == "local":
        return say("Nothing to compact: local has no window to fill.")

    async def summarise(turn: Turn) -> bool:
        return await steps.compact(turn, keep=0, everything=True)

    if not chat.session.message_count or not await chat.between_turns(summarise):
        return say("There is nothing to compact yet.")
    return say(f"Compacted to {chat.session.context_pct:g}% of the window. The full history stays on record.")
