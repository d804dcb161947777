"""Tokens and share links."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from rich.text import Text

from sbtui.core.text import counted, visible
from sbtui.store.shares import Share
from sbtui.store.tokens import NewToken, Token, Tokens
from sbtui.views.sessions import when

if TYPE_CHECKING:
    from sbtui.agent.sharing import Link, Preview, Shares

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def tokens(found: Tokens) -> Text:
    lines = [
        Text.assemble((one.id, "dim"), f"  {when(one.created_at)}  ", (_holder(one), "bold"), f"  {visible(one.name)}")
        for one in found.tokens
    ]
    return Text("\n").join(lines) or Text("There are no tokens. Make one with `sb serve tokens create`.")


def new_token(one: NewToken) -> Text:
    return Text(one.token)


def revoked_token(one: Token) -> Text:
    return Text(f"Revoked {one.id}, a token of {_holder(one)}.")


def preview(shown: "Preview") -> Text:
    parts = [Text.assemble("A link would show this, and nothing else, as “", (visible(shown.title), "bold"), "”:")]
    for message in shown.messages:
        speaker = ("You", "bold blue") if message.role == "user" else ("SecondBrain", "bold magenta")
        parts.append(Text.assemble(speaker, "\n", visible(message.text)))
    return Text("\n\n").join([*parts, *_left_out(shown.left_out)])


def link(made: "Link") -> Text:
    about = f"Anyone with this link can read {counted(made.messages, 'message')}. To end it: /share revoke {made.id}"
    lines = [Text(made.url, "blue"), Text(about), *_left_out(made.left_out)]
    if not made.server_running:
        lines.append(Text("No server is running, so the link opens only once you start `sb serve`.", "yellow"))
    elif urlsplit(made.url).hostname in LOOPBACK:
        lines.append(Text("It opens only on this machine. For others, give `sb serve` --host or --public-url.", "dim"))
    return Text("\n").join(lines)


def shares(found: "Shares") -> Text:
    lines = [Text.assemble((one.id, "dim"), f"  {when(one.created_at)}  {visible(one.title)}") for one in found.shares]
    return Text("\n").join(lines) or Text("Nothing is shared. /share makes a link to a session.")


def revoked_share(one: Share) -> Text:
    return Text(f"Revoked the link to “{visible(one.title)}”.")


def _holder(one: Token) -> str:
    return visible(one.member) or "the owner"


def _left_out(count: int) -> list[Text]:
    sentence = f"Left out: {counted(count, 'message')}, from the first turn that drew on a private note."
    return [Text(sentence, "yellow")] if count else []
