"""Tasks: checkboxes with Tasks or Dataview fields, Logseq and Org markers, and `TODO:` lines."""

import re
from typing import cast, get_args

from sbtui.notes.readers.dates import date_in
from sbtui.notes.readers.document import Outline, numbered_matches
from sbtui.notes.readers.parsed import ParsedTask
from sbtui.notes.readers.prose import without_comments
from sbtui.notes.urgency import Priority, TaskStatus

TASK_CHARS = 2000
_BOXES: dict[str, TaskStatus] = {"x": "done", "X": "done", "/": "in_progress", "-": "cancelled"}
_MARKERS: dict[str, TaskStatus] = {
    **dict.fromkeys(["TODO", "LATER", "WAIT", "WAITING"], "open"),
    **dict.fromkeys(["DOING", "NOW", "STARTED", "IN-PROGRESS"], "in_progress"),
    **dict.fromkeys(["CANCELED", "CANCELLED"], "cancelled"),
    "DONE": "done",
}
_PRIORITIES = {"🔺": "highest", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "lowest"}
_LETTERS = {"A": "high", "B": "medium", "C": "low"}
_DATE_SIGNS = {"📅": "due", "📆": "due", "🗓": "due", "⏳": "scheduled", "⌛": "scheduled", "🛫": "start"}
_DATE_SIGNS["✅"] = "completion"
_PLANNED_AS = {"DEADLINE": "due", "SCHEDULED": "scheduled", "CLOSED": "completion"}

_BULLET = r"(?:[-*+]|\d{1,9}[.)])[ \t]+"
TASK = re.compile(
    r"^[ \t>]*+(?:"
    rf"{_BULLET}\[(?P<box>[^\]\n])\](?=\s)"
    rf"|(?:[-+]|\*++) +(?:#{{1,6}} )?(?P<marker>{'|'.join(_MARKERS)})(?=\s)"
    rf"|(?:{_BULLET})?(?:\*\*)?(?i:todo)(?::\*\*|\*\*:|:(?!:))"
    r")",
    re.MULTILINE,
)
# The Tasks plugin reads these only at the end of the line, where tags may stand among them.
_TRAILING = re.compile(
    r"(?P<sign>[📅📆🗓⏳⌛🛫➕✅❌])\ufe0f?\s*(?P<date>\d{4}-\d\d-\d\d)"
    r"|(?P<priority>[🔺⏫🔼🔽⏬])\ufe0f?"
    r"|🔁\ufe0f?[a-zA-Z0-9, !]+|[🏁🆔⛔]\ufe0f? *[\w-]+(?: *, *[\w-]+)*"
    r"|(?<!\S)\^[A-Za-z0-9-]+$"
    r"|(?<!\S)(?P<tag>#\S+)"
)
_DATAVIEW = re.compile(
    r"[\[(] *(due|scheduled|start|priority|created|completion|cancelled|repeat|onCompletion|id|dependsOn)::"
    r" *(\[\[[^\[\]]*\]\]|[^\[\]()]*)[\])](?: *,)?",
    re.IGNORECASE,
)
_PLANNED = re.compile(r"\b(SCHEDULED|DEADLINE|CLOSED):\s*[<\[]([^<>\[\]]*)[>\]]")
DETAIL_LINE = re.compile(r"\s*(?:SCHEDULED:|DEADLINE:|CLOSED:|CLOCK:|:\w+:|[\w-]+:: )")
_LETTER = re.compile(r"\[#([ABC])\]")
DUE_IN_WORDS = re.compile(r"\bdue(?::{1,2}| on| by)?[ (]?(\d{4}-\d\d-\d\d)", re.IGNORECASE)


def tasks_of(note: Outline, prose: str) -> list[ParsedTask]:
    tasks = []
    for line, match in numbered_matches(TASK, prose):
        status = _BOXES.get(match["box"], "open") if match["box"] else _MARKERS.get(match["marker"], "open")
        fields: dict[str, str] = {}
        text = without_comments(note.lines[line - 1][len(match[0]) :][:TASK_CHARS]).replace("\N{NO-BREAK SPACE}", " ")
        text = _take_trailing(_take_inline(text, fields), fields)
        if not text:
            continue
        _take_details(note.lines, line, fields)
        if words := DUE_IN_WORDS.search(text):
            fields.setdefault("due", words[1])
        priority = fields.get("priority", "").strip().lower()
        due, scheduled, start, finished = (
            date_in(fields[key]) if key in fields else None for key in ("due", "scheduled", "start", "completion")
        )
        tasks.append(
            ParsedTask(
                line,
                note.fragment_at(line),
                text,
                status,
                cast(Priority, priority) if priority in get_args(Priority) else "none",
                due,
                scheduled,
                start,
                finished,
                checkbox=bool(match["box"]),
            )
        )
    return tasks


def _take_inline(text: str, fields: dict[str, str]) -> str:
    """Moves Dataview's and Logseq's fields, which may stand anywhere, from `text` to `fields`."""
    fields.update((key.lower(), value) for key, value in _DATAVIEW.findall(text))
    fields.update(("priority", _LETTERS[letter]) for letter in _LETTER.findall(text))
    fields.update(_planned(text))
    return _PLANNED.sub("", _LETTER.sub("", _DATAVIEW.sub("", text))).rstrip()


def _take_trailing(text: str, fields: dict[str, str]) -> str:
    end, tags = len(text), list[str]()
    for match in reversed(list(_TRAILING.finditer(text))):
        if text[match.end() : end].strip():
            break
        end = match.start()
        if match["tag"]:
            tags.insert(0, match["tag"])
        elif match["priority"]:
            fields["priority"] = _PRIORITIES[match["priority"]]
        elif match["sign"] in _DATE_SIGNS:
            fields[_DATE_SIGNS[match["sign"]]] = match["date"]
            if not date_in(match["date"]):
                tags.insert(0, match[0])  # a date that does not exist stays in sight
    return " ".join([*text[:end].split(), *tags])


def _take_details(lines: list[str], line: int, fields: dict[str, str]) -> None:
    """Logseq and Org put a task's dates on the lines under it."""
    while line < len(lines) and DETAIL_LINE.match(lines[line]) and not TASK.match(lines[line]):
        fields.update(_planned(lines[line][:TASK_CHARS]))
        line += 1


def _planned(text: str) -> dict[str, str]:
    return {_PLANNED_AS[kind]: when for kind, when in _PLANNED.findall(text)}
