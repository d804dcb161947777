"""A session as a file: Markdown to read, and JSON or JSONL, which `importing` reads back."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import Field

from sbtui.agent.branches import unanswered
from sbtui.agent.sessions import transcript
from sbtui.context.labels import Labels
from sbtui.core import events as ev
from sbtui.core.model import Record
from sbtui.core.saving import check_destination, private_file
from sbtui.core.text import visible
from sbtui.store import history
from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session, get_session

Form = Literal["md", "json", "jsonl"]
FORMS: dict[str, Form] = {"md": "md", "markdown": "md", "json": "json", "jsonl": "jsonl", "ndjson": "jsonl"}
FORMAT = "secondbrain.session"
VERSION = 1
LATEST_TIME = 2**33
MID_TURN = "Exported before the reply had ended."


class Header(Record):
    """The first line. It has no provider, mode or total, because those are not history."""

    format: str
    version: int
    id: str
    title: str
    created_at: float = Field(ge=0, le=LATEST_TIME)
    event_count: int = Field(ge=0)
    """Shows whether the file is whole."""


class Exported(Record):
    session_id: str
    file: str
    format: Form
    messages: int
    private: bool
    """Whether it holds something of a private note."""


def export_session(session: Session, file: Path, form: Form, replace: bool = False) -> Exported:
    """Writes the whole history, for the owner alone to read. A file that is there stays unless `replace` is set."""
    check_destination(file, replace)
    # One read transaction, so that a turn in another process cannot come between the parts.
    with runtime.snapshot(), private_file(file) as output:
        session = get_session(session.id) or session
        private = bool(Labels(session).private_turns())
        lines = _markdown(session, private) if form == "md" else {"json": _json, "jsonl": _jsonl}[form](session)
        output.writelines(f"{line}\n".encode() for line in lines)
    return Exported(
        session_id=session.id, file=str(file.absolute()), format=form, messages=session.message_count, private=private
    )


def form_of(file: Path) -> Form | None:
    return FORMS.get(file.suffix[1:].lower())


def renumber(event: ev.Event, new_id: Callable[[int], int]) -> None:
    """Changes every event id that `event` holds."""
    event.id = new_id(event.id)
    if isinstance(event, ev.TurnContext | ev.Compaction):
        event.left_out = [(new_id(first), new_id(last)) for first, last in event.left_out]
    if isinstance(event, ev.Compaction):
        event.kept_from = new_id(event.kept_from)
    if isinstance(event, ev.HealthGate):
        event.turn = event.turn and new_id(event.turn)
    if isinstance(event, ev.AgentEvent):
        event.event.id = 0  # it names a row of the sub-agent's own session


def _portable(session: Session) -> tuple[Header, list[ev.Event]]:
    """The events, numbered from 1 so that one history always gives the same file, and with no turn left open."""
    events = history.read_events(session)
    ids = [event.id for event in events]
    closing: list[ev.Event] = []
    if turn := history.open_turn(session):
        place = ids.index(turn)
        start, contexts = events[place], [event for event in events[place:] if isinstance(event, ev.TurnContext)]
        assert isinstance(start, ev.TurnStart)
        events, closing = [*events[: place + 1], *contexts], unanswered(session, start, bool(contexts), MID_TURN)
    for event in events:
        renumber(event, lambda old: bisect_left(ids, old) + 1)
    events += closing
    for number, event in enumerate(events, 1):
        event.id = number
    known = session.model_dump(include={"id", "title", "created_at"})
    return Header(format=FORMAT, version=VERSION, **known, event_count=len(events)), events


def _jsonl(session: Session) -> Iterator[str]:
    header, events = _portable(session)
    return (record.model_dump_json() for record in (header, *events))


def _json(session: Session) -> Iterator[str]:
    header, events = _portable(session)
    whole = header.model_dump() | {
        "messages": [
            {"role": message.role, "text": message.text, "created_at": message.created_at}
            for message in history.messages(session)
        ],
        "events": [event.model_dump(mode="json") for event in events],
    }
    yield json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def _markdown(session: Session, private: bool) -> Iterator[str]:
    # Saved among the notes, it must be as private as those that it drew on.
    yield from ["---", f"session: {json.dumps(session.id)}", *["private: true"] * private, "---", ""]
    yield visible(f"# {session.title or session.id}")
    whole = transcript(session)
    for message in whole.messages:
        speaker = message.end.model if message.end else "You"
        yield visible(f"\n## {speaker} · {datetime.fromtimestamp(message.created_at):%Y-%m-%d %H:%M}\n")
        yield visible("\n".join(_reply(message.end)) if message.end else message.text)
    if whole.unfinished:
        yield visible(f"\n*{whole.unfinished}*")


def _reply(end: ev.TurnEnd) -> Iterator[str]:
    yield end.text
    if end.citations or end.warnings:
        yield ""
    for citation in end.citations:
        passage = citation.passage
        source = {"note": f"`{passage.anchor}`", "web": f"{passage.title}: <{passage.path}>", "total": passage.text}
        yield f"- [{passage.n}] {source[passage.kind]}"
    yield from (f"- ⚠ {warning.marker} {warning.status}: {warning.reason}" for warning in end.warnings)
    if end.reason:
        yield f"\n*{end.reason}*"
