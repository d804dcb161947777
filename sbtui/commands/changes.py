"""Commands that show, make and take back changes to files."""

from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Outcome
from sbtui.core.errors import SbError, UsageError
from sbtui.store.locks import session_lock
from sbtui.tools.files import undo as undoing
from sbtui.views import changes


def check_writable(chat: Chat) -> None:
    if chat.settings.approval_mode == "read_only":
        raise SbError("This session is read-only, so it changes no file. `/permissions ask safe` allows changes.")


def diff(chat: Chat, _: str) -> Outcome:
    return Outcome(changes.diff(undoing.last_changes(chat.session, chat.folder)))


def undo(chat: Chat, extra: str) -> Outcome:
    if extra not in ("", "--yes"):
        raise UsageError("/undo takes back all of the last changes, and takes no argument. /diff shows them.")
    check_writable(chat)
    with session_lock(chat.session.id):
        return Outcome(changes.undone(undoing.undo(chat.session, chat.folder)))


def save(chat: Chat, title: str) -> Outcome:
    from sbtui.tools.vault import saving

    check_writable(chat)
    return Outcome(changes.made(saving.save_reply(chat.session, title, chat.folder)))


def capture(chat: Chat, text: str) -> Outcome:
    from sbtui.tools.vault import saving

    check_writable(chat)
    return Outcome(changes.made(saving.capture(text, chat.session, chat.folder)))
