"""`/share`."""

from rich.text import Text

from sbtui.agent import sharing
from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Choice, Outcome
from sbtui.core.errors import UsageError
from sbtui.store.sessions import NO_LIMIT
from sbtui.views import serve as views

YES = {"--yes", "-y"}


def share(chat: Chat, line: str) -> Outcome:
    match [word for word in line.split() if word not in YES]:
        case ["list"]:
            return Outcome(views.shares(sharing.list_shares()))
        case ["revoke", which]:
            return Outcome(views.revoked_share(sharing.revoke_share(which)))
        case []:
            count = NO_LIMIT
        case [number] if number.isdecimal() and len(number) < 10 and int(number):
            count = int(number)
        case _:
            raise UsageError("Use /share, /share N for the first N messages, /share list, or /share revoke ID.")
    if YES.intersection(line.split()):
        link = sharing.create_share(chat.session, count)
        return Outcome(views.link(link), copy=link.url)
    shown = sharing.preview(chat.session, count)
    # The number keeps out whatever is said between the preview and the yes.
    confirm = Choice("make the link", f"/share {len(shown.messages)} --yes")
    return Outcome(
        Text.assemble(views.preview(shown), f"\n\nIt is shared only after {confirm.command}."), offer=confirm
    )
