"""Open loops: the tasks in the notes, most urgent first."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from typing import Any

from sbtui.core.config import load_settings
from sbtui.core.evidence import Filters, Scope
from sbtui.core.model import Record
from sbtui.notes.names import anchor
from sbtui.notes.privacy import withheld_from
from sbtui.notes.refresh import Freshness, last_known, refresh
from sbtui.notes.selection import Condition, all_of, condition, notices_of, project_items
from sbtui.notes.terms import fold
from sbtui.notes.urgency import OPEN, Priority, TaskStatus, Timing, is_stale, reasons, urgency
from sbtui.notes.vaults import Vaults
from sbtui.policy.patterns import Patterns
from sbtui.store.knowledge import knowledge, self_repairing

_PATH, _TEXT = 6, 11


class Loop(Record):
    path: str
    line: int
    text: str
    status: TaskStatus
    due: date | None
    priority: Priority
    urgency: float
    stale: bool
    scheduled: date | None
    start: date | None
    reasons: list[str]
    """Why it ranks where it does, such as `overdue 3 days`."""
    anchor: str
    title: str
    """The note's."""
    file: str
    place: str
    """`path:line`, without the source's name if there is only one source."""

    def as_text(self) -> str:
        return f"[{self.place}] {self.text}"


class Loops(Record):
    count: int
    open_loops: list[Loop]
    withheld: int = 0
    """Private notes with tasks that were left out. For the user, never for a model."""
    notices: list[str] = []


@self_repairing
def open_loops(
    scope: Scope,
    filters: Filters | None = None,
    *,
    include_closed: bool = False,
    due: date | None = None,
    today: date | None = None,
    fresh: bool = True,
) -> Loops:
    """Live tasks by urgency, then stale ones, then closed ones. `due` keeps those due on or before that day.

    `fresh=False` is for a caller that has just looked at the files.
    """
    freshness = refresh() if fresh else last_known()
    loops = list(ranked_loops(freshness, filters, include_closed=include_closed, due=due, today=today))
    withheld = withheld_from(scope, {loop.file for loop in loops})
    shown = [loop for loop in loops if loop.file not in withheld]
    notices = notices_of(filters, freshness, scope)
    return Loops(count=len(shown), open_loops=shown, withheld=len(withheld), notices=notices)


def count_loops(scope: Scope, freshness: Freshness) -> int:
    """How many `open_loops` has, at a fraction of the cost."""
    where, parameters = condition(None, freshness)
    rows = knowledge.rows(
        "SELECT path, file, text, checkbox FROM tasks CROSS JOIN notes ON id = note_id"
        f" WHERE status IN ('open', 'in_progress') AND {where}",
        *parameters,
    )
    listed_text = _listing_rule(freshness)
    files = [row[1] for row in rows if listed_text(*row)]
    withheld = withheld_from(scope, files)
    return sum(file not in withheld for file in files)


def ranked_loops(
    freshness: Freshness,
    filters: Filters | None = None,
    *,
    among: Condition = ("1", []),
    words: str = "",
    include_closed: bool = False,
    due: date | None = None,
    today: date | None = None,
) -> Iterator[Loop]:
    """For a caller that wants only the first few, and checks their privacy itself.

    `among` narrows the notes. Each of `words` must be part of a task as it is written, or of its path.
    """
    filters = filters or Filters()
    where, parameters = all_of([condition(filters.model_copy(update={"project": ""}), freshness), among])
    of_project, (may_be_of_project, paths) = project_items(filters.project, freshness, "tasks.text")
    rows = knowledge.rows(
        "SELECT mtime, status, priority, due, scheduled, start, path, file, title, line, fragment, text, checkbox"
        " FROM tasks CROSS JOIN notes ON id = note_id"
        f" WHERE (? OR status IN ('open', 'in_progress')) AND (? IS NULL OR due <= ?) AND {may_be_of_project}"
        f" AND {where} ORDER BY date DESC, path, line",
        include_closed,
        *[due and str(due)] * 2,
        *paths,
        *parameters,
    )
    for word in fold(words).split():
        rows = [row for row in rows if word in fold(f"{row[_TEXT]} {row[_PATH]}")]
    return (loop for loop in _loops(rows, freshness, today or date.today()) if of_project(loop, loop.text))


def _loops(rows: list[Any], freshness: Freshness, today: date) -> Iterator[Loop]:
    @cache  # thousands of tasks share a few dates
    def judged(touched: date, status: TaskStatus, priority: Priority, *days: str | None) -> dict[str, Any]:
        due, scheduled, start = (date.fromisoformat(day) if day else None for day in days)
        task = Timing(status, priority, due, scheduled, start, touched)
        return {
            "status": status,
            "priority": priority,
            "due": due,
            "scheduled": scheduled,
            "start": start,
            "urgency": urgency(task, today),
            "stale": is_stale(task, today),
            "reasons": reasons(task, today),
        }

    listed_text, one_source = _listing_rule(freshness), len(freshness.sources) == 1
    ranked = sorted(((judged(date.fromtimestamp(row[0]), *row[1:6]), row[6:]) for row in rows), key=_rank)
    for timing, (path, file, title, line, fragment, written, is_checkbox) in ranked:
        if text := listed_text(path, file, written, is_checkbox):
            yield Loop(
                path=path,
                line=line,
                text=text,
                anchor=anchor(path, fragment),
                title=title,
                file=file,
                place=f"{path.partition('/')[2] if one_source else path}:{line}",
                **timing,
            )


def _listing_rule(freshness: Freshness) -> Callable[[str, str, str, bool], str]:
    """Gives a task's text as it is listed, or nothing if it is left out."""
    vaults, is_excluded = Vaults(), _exclusions()

    def listed_text(path: str, file: str, written: str, is_checkbox: bool) -> str:
        if path in freshness.outdated or vaults.is_template(path, file) or is_excluded(path):
            return ""
        return vaults.of(file).task_text(written) if is_checkbox else written

    return listed_text


def _exclusions() -> Callable[[str], bool]:
    """Tells whether `loops.exclude` names a note's path."""
    lines = load_settings().loops.exclude
    if not lines:
        return lambda path: False
    patterns_in = cache(lambda source: Patterns(lines, source))

    @cache
    def is_excluded(path: str) -> bool:
        source, _, inside = path.partition("/")
        return patterns_in(source).match(inside)

    return is_excluded


def _rank(judged: tuple[dict[str, Any], Any]) -> tuple[bool, bool, float, bool, date]:
    task, _ = judged
    status = task["status"]
    return status not in OPEN, task["stale"], -task["urgency"], status != "in_progress", task["due"] or date.max
