"""Reads a JSON or JSONL export into a new session. The whole file is checked first, and only history comes of it."""

import json
from pathlib import Path

from pydantic import ValidationError

from sbtui.agent.choices import resolve
from sbtui.agent.exporting import FORMAT, LATEST_TIME, VERSION, Header, renumber
from sbtui.agent.sessions import LONGEST_TITLE, VALID_ID, check_id, existing_session
from sbtui.core import events as ev
from sbtui.core import limits
from sbtui.core.decoding import decode
from sbtui.core.errors import SbError, describe
from sbtui.core.text import shorten
from sbtui.store import search
from sbtui.store.events import insert_event, next_event_id
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import Session, get_session, save_session

LARGEST_FILE = 1000 * limits.MB
LARGEST_NUMBER = 2**53
NOT_JSON = "it is cut off, or is not JSON"
FOREIGN = "this is not a session that sb exported as JSON or JSONL"


class BadPlace(Exception):
    """Holds the place, such as `line 3`, and what is wrong there."""


def import_session(file: Path, session_id: str | None = None) -> Session:
    """Under `session_id`, which must be free; else under the file's own id or, if that is taken, a new one."""
    if session_id is not None:
        check_id(session_id)
    limits.check_size(str(file), file.stat().st_size, LARGEST_FILE)
    try:
        header, events = _read(file.read_bytes())
    except BadPlace as error:
        place, fault = error.args
        raise SbError(f"{file}, {place}: {fault}.\nNothing was imported. Export it again with --export.") from None
    provider = resolve({})[0].provider
    with runtime.write():
        if session_id is None:
            session_id = header.id if VALID_ID.fullmatch(header.id) and not get_session(header.id) else new_id("chat")
        elif get_session(session_id):
            raise SbError(f"There is already a session {session_id}, and an import never overwrites. Give another id.")
        title = shorten(header.title, LONGEST_TITLE)
        session = Session(id=session_id, title=title, provider=provider, created_at=header.created_at)
        search.save_title(session)
        before, turn = next_event_id() - 1, 0
        for event in events:
            renumber(event, lambda old: before + old)
            turn = insert_event(session, turn, event)
        # It is now the latest chat, however old its messages are.
        save_session(session, "updated_at")
    return existing_session(session_id)


def _read(data: bytes) -> tuple[Header, list[ev.Event]]:
    try:
        text = decode(data)
    except SbError:
        readable = data.decode(errors="replace").partition("\ufffd")[0]
        raise BadPlace(_line(readable.count("\n") + 1), "it is cut off, or is not text") from None
    lines, end = _records(text)
    header, order = _header(*lines[0]), _Order()
    for place, line in lines[1:]:
        try:
            event = ev.parse_event(line)
        except ValidationError as error:
            raise BadPlace(place, NOT_JSON if _is_broken(error) else shorten(describe(error), 160)) from None
        if len(order.events) == header.event_count:
            raise BadPlace(place, "it comes after the end of the session")
        if fault := order.add(event):
            raise BadPlace(place, fault)
    if len(order.events) < header.event_count:
        raise BadPlace(end, f"the file is cut off after {len(order.events)} of {header.event_count} events")
    if order.in_turn:
        raise BadPlace(lines[-1][0], "the last turn has no end")
    return header, order.events


def _records(text: str) -> tuple[list[tuple[str, str]], str]:
    """The header and each event as JSON, with its place in the file; and the place after the last."""
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        whole = None
        # JSONL has a whole object on its first line; JSON that was laid out on many has only a brace.
        if text.lstrip().partition("\n")[0].strip() == "{":
            raise BadPlace(_line(error.lineno), NOT_JSON) from None
    except (ValueError, RecursionError):
        raise BadPlace(_line(1), FOREIGN) from None
    if isinstance(whole, dict) and isinstance(events := whole.pop("events", None), list):
        records = [(f"event {number}", json.dumps(event)) for number, event in enumerate(events, 1)]
        return [(_line(1), json.dumps(whole)), *records], f"event {len(events) + 1}"
    lines = [(_line(number), line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    return lines or [(_line(1), "")], _line(text.rstrip().count("\n") + 2)


def _line(number: int) -> str:
    return f"line {number}"


def _header(place: str, line: str) -> Header:
    try:
        header = Header.model_validate_json(line)
    except ValidationError as error:
        raise BadPlace(place, NOT_JSON if FORMAT in line and _is_broken(error) else FOREIGN) from None
    if header.format != FORMAT:
        raise BadPlace(place, FOREIGN)
    if header.version > VERSION:
        raise BadPlace(place, "a newer SecondBrain wrote it, so upgrade `sb` to import it")
    return header


def _is_broken(error: ValidationError) -> bool:
    return error.errors()[0]["type"] == "json_invalid"


class _Order:
    """Holds events to the order that the engine writes, so that nothing is left pending and a model accepts them."""

    def __init__(self) -> None:
        self.events: list[ev.Event] = []
        self.in_turn = False
        self._unanswered: set[str] = set()
        self._reads: set[str] = set()
        self._running: set[str] = set()

    def add(self, event: ev.Event) -> str:
        """What is wrong with `event` in this place, if anything is."""
        self.events.append(event)
        if event.id != len(self.events):
            return f"event {len(self.events)} should be here, so a line is missing or out of order"
        if not _in_range(event):
            return "a time or number in it is out of range"
        match event:
            case ev.TurnStart() if self.in_turn:
                return "a turn starts before the last has ended"
            case ev.TurnStart():
                self.in_turn = True
            case ev.TurnContext() | ev.ToolCall() | ev.ToolResult() | ev.TurnEnd() if not self.in_turn:
                return "it is outside any turn"
            case ev.LlmCall() | ev.TurnEnd() if self._unanswered or self._running:
                return "a tool call before it has no result"
            case ev.TurnEnd():
                self.in_turn, self._reads = False, set()
            case ev.TurnContext():
                self._reads = {call.id for call in event.calls}
            case ev.LlmResult(purpose="turn"):
                self._unanswered, self._reads = {call.id for call in event.calls}, set()
            case ev.ToolCall() if event.call_id in self._unanswered | self._reads:
                self._running.add(event.call_id)
            case ev.ToolResult() if event.call_id in self._running:
                for calls in (self._running, self._unanswered, self._reads):
                    calls.discard(event.call_id)
            case ev.ToolCall() | ev.ToolResult():
                return "nothing asked for this tool call"
        return ""


def _in_range(event: ev.Event) -> bool:
    earlier = [turn for span in getattr(event, "left_out", []) for turn in span] + [getattr(event, "kept_from", 0)]
    numbers = [getattr(event, "duration_ms", 0), getattr(event, "context_pct", 0)]
    numbers += [passage.n for passage in getattr(event, "passages", [])]
    return (
        0 <= event.at <= LATEST_TIME
        and all(0 <= other <= event.id for other in earlier)
        and all(abs(number) < LARGEST_NUMBER for number in numbers)
    )
