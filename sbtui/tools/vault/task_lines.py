"""Completes or reschedules a task in a note's lines, in the notation that the task already uses."""

import re
from datetime import date, timedelta

from sbtui.core.errors import SbError
from sbtui.notes.readers.tasks import DETAIL_LINE, DUE_IN_WORDS, TASK
from sbtui.tools.vault.recurrence import next_by_repeater, next_by_tasks

_DAY = r"(\d{4}-\d\d-\d\d)"
_DATES = {
    name: re.compile(rf"(?:[{signs}]\ufe0f?\s*|[\[(] *{name}:: *(?:\[\[)?){_DAY}", re.IGNORECASE)
    for name, signs in {"due": "📅📆🗓", "scheduled": "⏳⌛", "start": "🛫"}.items()
}
_REPEAT = re.compile(r"(?:🔁\ufe0f?|[\[(] *repeat::) *([a-zA-Z0-9, !]+)")
_TASKS_SIGN = re.compile("[📅📆🗓⏳⌛🛫➕✅🔁🔺⏫🔼🔽⏬]")
_DATAVIEW_FIELD = re.compile(r"[\[(] *(?:due|scheduled|start|created|repeat|priority|completion)::")
_HAS_DONE_DATE = re.compile(r"✅\ufe0f?\s*\d{4}|[\[(] *completion::")
_CREATED = re.compile(rf"(?:➕\ufe0f?\s*|[\[(] *created:: *){_DAY}")
# These belong to one occurrence, so the next does not get them.
_ONE_OFF = re.compile(r" (?:[🆔⛔]\ufe0f? *[\w,-]+|\[(?:id|dependsOn)::[^\]]*\]|\^[A-Za-z0-9-]+\s*$)")
_BLOCK_ID = re.compile(r" \^[A-Za-z0-9-]+$")
_STAMP = re.compile(rf"\b(SCHEDULED|DEADLINE): *<{_DAY}( [^\W\d]+\.?)?([^<>]*)>")
_REPEATER = re.compile(r"(\.\+|\+\+|\+)(\d{1,3})([hdwmy])")


def completed(lines: list[str], index: int, today: date, uses_tasks: bool) -> list[str]:
    """`uses_tasks` says that the vault's Tasks plugin dates what is done."""
    line, lines = lines[index], lines.copy()
    task = _start_of(line)
    if task["box"]:
        done = _replaced(line, task.span("box"), "x")
        dated = uses_tasks or _TASKS_SIGN.search(line) or _DATAVIEW_FIELD.search(line) or "✅ 2" in "".join(lines)
        if dated and not _HAS_DONE_DATE.search(line):
            done = _with_field(done, "completion", "✅", today)
        following = [_next_occurrence(_replaced(line, task.span("box"), " "), today)] if _REPEAT.search(line) else []
        lines[index : index + 1] = [*following, done]
    elif repeating := [(at, stamp) for at, stamp in _stamps(lines, index) if _REPEATER.search(stamp[4])]:
        # A repeating Logseq or Org task stays open, and its dates move on.
        for at, stamp in reversed(repeating):
            kind, count, unit = _REPEATER.findall(stamp[4])[0]
            lines[at] = _restamped(lines[at], stamp, next_by_repeater(kind, int(count), unit, _day(stamp[2]), today))
        if again := {"DOING": "TODO", "NOW": "LATER"}.get(task["marker"]):
            lines[index] = _replaced(lines[index], task.span("marker"), again)
    elif task["marker"]:
        lines[index] = _replaced(line, task.span("marker"), "DONE")
    else:
        lines[index] = re.sub("todo", "DONE", line, count=1, flags=re.IGNORECASE)
    return lines


def rescheduled(lines: list[str], index: int, day: date, org: bool = False) -> list[str]:
    """Moves the due date; if there is none, the scheduled one; if neither, it adds one."""
    line, lines = lines[index], lines.copy()
    stamps = sorted(_stamps(lines, index), key=lambda found: found[1][1] != "DEADLINE")
    due = _DATES["due"].search(line) or DUE_IN_WORDS.search(line)
    if stamps and (not due or stamps[0][1][1] == "DEADLINE"):
        at, stamp = stamps[0]
        lines[at] = _restamped(lines[at], stamp, day)
    elif field := due or _DATES["scheduled"].search(line):
        lines[index] = _replaced(line, field.span(1), day.isoformat())
    elif _start_of(line)["marker"]:
        indent = "" if org else line[: len(line) - len(line.lstrip())]
        lines.insert(index + 1, f"{indent}  DEADLINE: <{day:%Y-%m-%d %a}>")
    else:
        lines[index] = _with_field(line, "due", "📅", day)
    return lines


def _start_of(line: str) -> re.Match[str]:
    if not (task := TASK.match(line)):
        raise SbError("That task shares its line with a comment or code. Edit the line instead.")
    return task


def _next_occurrence(line: str, today: date) -> str:
    rule = _REPEAT.findall(line)[0].strip()
    dates = [found for pattern in _DATES.values() if (found := pattern.search(line))]
    last = _day(dates[0][1]) if dates else today
    plain_rule = re.sub(" when done$", "", rule, flags=re.IGNORECASE)
    shift: timedelta = next_by_tasks(plain_rule, last if plain_rule == rule else today) - last
    # Each date has the same length as the one that it replaces, so the places found stay right.
    for found in dates:
        line = _replaced(line, found.span(1), (_day(found[1]) + shift).isoformat())
    if created := _CREATED.search(line):
        line = _replaced(line, created.span(1), today.isoformat())
    return _ONE_OFF.sub("", line)


def _with_field(line: str, name: str, sign: str, day: date) -> str:
    """The Tasks plugin wants its fields last, before only a block id."""
    field = f"  [{name}:: {day}]" if _DATAVIEW_FIELD.search(line) else f" {sign} {day}"
    block_id = _BLOCK_ID.search(line.rstrip())
    end = block_id.start() if block_id else len(line.rstrip())
    return _replaced(line, (end, end), field)


def _stamps(lines: list[str], index: int) -> list[tuple[int, re.Match[str]]]:
    """The task's Logseq or Org dates, on its own line and on those under it."""
    end = index + 1
    while end < len(lines) and DETAIL_LINE.match(lines[end]) and not TASK.match(lines[end]):
        end += 1
    return [(at, stamp) for at in range(index, end) for stamp in _STAMP.finditer(lines[at])]


def _restamped(line: str, stamp: re.Match[str], day: date) -> str:
    return _replaced(line, (stamp.start(2), stamp.start(4)), f"{day:%Y-%m-%d %a}" if stamp[3] else day.isoformat())


def _replaced(line: str, span: tuple[int, int], text: str) -> str:
    return line[: span[0]] + text + line[span[1] :]


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise SbError(f"The task repeats, but its date {text} does not exist. Correct the date first.") from None
