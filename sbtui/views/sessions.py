"""Sessions, their branches and their files."""

from datetime import datetime
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from sbtui.agent.sessions import Deleted, Listed, Message, SessionList, Transcript
from sbtui.core.text import counted, visible
from sbtui.store.sessions import Session
from sbtui.views import reply

if TYPE_CHECKING:
    from sbtui.agent.exporting import Exported
    from sbtui.store.backup import BackedUp, Restored


def when(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"


def name(session: Session) -> str:
    return (session.title or "(no messages)") + ("" if session.branch == "main" else f" ⑂{session.branch}")


def totals(session: Session) -> str:
    spent = [reply.tokens(session.usage.tokens), reply.dollars(session.usage.cost_usd)] if session.usage.tokens else []
    return " · ".join([counted(session.message_count, "message"), *spent])


def sessions(found: SessionList) -> RenderableType:
    if not found.sessions and found.query:
        return Text(visible(f"No session has every word of “{found.query}” in its title or in one message."))
    if not found.sessions:
        return Text("There are no sessions yet. Start one with `sb chat`.")
    more = [Text("There are more: see --limit of `sb sessions`.", "dim")] * found.more
    return Group(*map(_match, found.sessions), *more) if found.query else Group(_table(found), *more)


def _match(one: Listed) -> RenderableType:
    heading = Text.assemble((visible(name(one)), "bold"), (visible(f"  {one.id} · {when(one.updated_at)}"), "dim"))
    return Group(heading, Padding(Text(visible(one.excerpt)), (0, 0, 0, 2), expand=False)) if one.excerpt else heading


def _table(found: SessionList) -> Table:
    columns = (
        Column("id", overflow="fold", min_width=17),
        Column("updated", no_wrap=True, style="dim"),
        Column("msgs", justify="right", no_wrap=True, style="dim"),
        Column("cost", justify="right", no_wrap=True, style="dim"),
        Column("title", overflow="fold"),
    )
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for one in found.sessions:
        title = Text(visible(name(one)))
        title.append(f" · background, {one.status}" if one.status else "", "dim")
        cost = reply.dollars(one.usage.cost_usd).removeprefix("cost ")
        table.add_row(Text(visible(one.id)), when(one.updated_at), f"{one.message_count:,}", cost, title)
    return table


def transcript(found: Transcript) -> RenderableType:
    facts = [found.id, "/".join(filter(None, [found.provider, found.model])), totals(found)]
    if len(found.branches) > 1:
        facts.append(f"branches: {', '.join(found.branches)}")
    heading = Text.assemble((visible(name(found)), "bold"), "\n", (visible(" · ".join(facts)), "dim"))
    ending = [Text(visible(f"\n■ {found.unfinished}"), "yellow")] if found.unfinished else []
    return Group(heading, *map(_message, found.messages), *ending)


def _message(message: Message) -> Text:
    end = message.end
    label = (
        f"\n{message.number} · {when(message.created_at)} · {reply.cost_line(end.usage, end.model) if end else 'you'}\n"
    )
    return Text.assemble(
        (visible(label), "dim"),
        visible(reply.with_citations(end)) if end else (visible(message.text), "bold"),
        (visible(f"\n■ {end.reason}") if end and end.reason else "", "yellow"),
    )


def deleted(result: Deleted) -> Text:
    lines = [f"Deleted {', '.join(result.deleted)}."]
    if result.kept_branches:
        lines.append(f"The history that these branches share stays with them: {', '.join(result.kept_branches)}.")
    if not result.wiped:
        lines.append("Another process is reading the database, so old copies of the text stay on disk until it ends.")
    return Text(visible("\n".join(lines)))


def exported(result: "Exported") -> Text:
    warning = " It draws on private notes: mind where it goes." if result.private else ""
    return Text(visible(f"Exported {counted(result.messages, 'message')} to {result.file}.{warning}"))


def imported(session: Session) -> Text:
    return Text(visible(f"Imported {counted(session.message_count, 'message')} as session {session.id}."))


def backed_up(result: "BackedUp") -> Text:
    size = f"{max(result.bytes / 1e6, 0.1):,.1f} MB"
    return Text(visible(f"Saved home, with {counted(result.sessions, 'session')}, to {result.file} ({size})."))


def restored(result: "Restored") -> Text:
    done = f"Restored {result.home}, with {counted(result.sessions, 'session')}."
    return Text(visible(f"{done}\nThe home that it replaced is kept at {result.replaced_home}."))
