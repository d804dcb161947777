"""The rows of each tab. All of this runs in a thread."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.cells import chop_cells
from rich.text import Text

from sbtui.core.findings import Category
from sbtui.core.text import counted
from sbtui.store import workforces as store
from sbtui.store.workforces import Item, RoleRun, Run
from sbtui.tui.drawing.rows import ACCENT, BAD, BOLD, GOOD, MUTED, WARN, one_line
from sbtui.tui.panes.list_pane import Listed
from sbtui.views.schedules import schedule_words
from sbtui.views.workforces import status, when

if TYPE_CHECKING:
    from sbtui.work.workforce.catalog import Workforce

PAGE = 100
PRESSING = {"proposal": 10, "lesson": 3, "draft": 2}
RUNS_LISTED = 50
PROPOSALS: tuple[Category, ...] = ("proposal", "draft")
LESSONS: tuple[Category, ...] = ("lesson",)
THIS = "."
"""As a filter's workforce: whichever is chosen. No id can be this."""
MARKS = {
    "pending": ("○", MUTED),
    "running": ("◐", WARN),
    "completed": ("✓", GOOD),
    "failed": ("✗", BAD),
    "reviewed": ("✓", GOOD),
    "promoted": ("★", GOOD),
    "rejected": ("✗", MUTED),
    "closed": ("–", MUTED),
    "ready": ("○", MUTED),
    "deployed": ("●", GOOD),
    "paused": ("‖", WARN),
    "disabled": ("–", MUTED),
    "broken": ("✗", BAD),
}
# From which rank, the mark, and how soon it needs the user.
URGENCY = [(80, ("●", BAD), "for today"), (50, ("◉", WARN), "for this week"), (float("-inf"), ("○", MUTED), "can wait")]


@dataclass(frozen=True)
class Filters:
    workforce: str = THIS
    status: str = "proposed"
    kind: str = ""
    limit: int = PAGE
    first: str = ""
    """The id of an item to put on top, whatever the rest say."""

    def workforce_id(self, chosen: str) -> str | None:
        return (chosen if self.workforce == THIS else self.workforce) or None


@dataclass(frozen=True)
class Summary:
    """The first row of the overview, which stands for the dashboard."""

    workforce_id: str
    has_run: bool


@dataclass(frozen=True)
class More:
    count: int


@dataclass(frozen=True)
class SpecPart:
    workforce: "Workforce"
    role_id: str = ""
    line: int | None = None
    """Of the file, if that is what to show; 0 for its top."""


class Line(Listed):
    """A row with a word at its right edge. On a short screen the line under its title is left out."""

    def __init__(self, key: str, record: object, head: Text, aside: Text | str = "", under: str = "") -> None:
        super().__init__(key, record, head)
        self.head, self._under = head, Text(f"  {one_line(under)}", MUTED) if under else None
        self._aside = aside if isinstance(aside, Text) else Text(one_line(aside), MUTED)
        self.height = 2 if under else 1

    def squeeze(self) -> "Line":
        self._under, self.height = None, 1
        return self

    def lines(self, width: int) -> list[Text]:
        head, aside = self.head.copy(), self._aside.copy()
        head.stylize(BOLD if self.chosen else "")
        aside.truncate(width // 3, overflow="ellipsis")
        last = self._under.copy() if self._under else head
        title = _in_two(head, width) if self._under else []
        if aside:
            aside.pad_left(1)
        last.truncate(width - aside.cell_len, overflow="ellipsis", pad=True)
        return [*title, Text.assemble(last, aside)]


def _in_two(head: Text, width: int) -> list[Text]:
    """A marked title on a line, or on two if it needs them."""
    if head.cell_len <= width:
        return [head]
    fits = len(chop_cells(head.plain, width)[0])
    space = head.plain.rfind(" ", fits // 2, fits + 1)
    rest = Text("  ") + head[space + 1 if space > 0 else fits :]
    rest.truncate(width, overflow="ellipsis")
    return [head[: space if space > 0 else fits], rest]


def marked(state: str, words: str) -> Text:
    return Text.assemble(MARKS[state], " ", one_line(words))


def urgency(item: Item) -> tuple[Text, str]:
    mark, words = next((mark, words) for least, mark, words in URGENCY if item.rank >= least)
    return Text.assemble(mark), words


def kind_words(kind: str) -> str:
    return kind.replace("_", " ")


def waiting() -> Counter[str]:
    """By workforce, how many rows of its Proposals tab await review."""
    counts = Counter[str]()
    for row in store.counts():
        if row.status == "proposed" and row.category in PROPOSALS:
            counts[row.workforce_id] += row.count
    return counts


def item_line(item: Item) -> Line:
    if item.status != "proposed":
        head = marked(item.status, item.title)
    else:
        mark = urgency(item)[0] if item.category == "proposal" else Text("◆", ACCENT)
        head = Text.assemble(mark, " ", one_line(item.title))
    evidence, more = item.evidence[0], len(item.evidence) - 1
    place = evidence.title if evidence.record else evidence.place.rpartition("/")[2]
    aside = kind_words(item.kind) if item.status == "proposed" else item.status
    return Line(item.id, item, head, aside, f"{place} +{more}" if more else place)


def waves(roles: list[RoleRun]) -> Text:
    """A mark for each role, wave by wave."""
    numbers = dict.fromkeys(role.wave for role in roles)
    each = (Text.assemble(*(MARKS[role.status] for role in roles if role.wave == number)) for number in numbers)
    return Text.assemble((" › ", MUTED)).join(each)


def run_line(run: Run) -> Line:
    roles = store.roles_of(run.id)
    head = marked(run.status, run.title).append(f"  {when(run.created_at)}", MUTED)
    busy = [role.role_id for role in roles if role.status == "running"]
    failed = [role.role_id for role in roles if role.status == "failed"]
    if busy:
        under = f"running {', '.join(busy)}"
    elif failed:
        under = f"failed: {', '.join(failed)}"
    else:
        new, closed = sum(role.new for role in roles), sum(role.closed for role in roles)
        under = run.problem or f"{new:,} new, {closed:,} closed"
    return Line(run.id, run, head, waves(roles), under)


def overview(workforce_id: str, run_key: str) -> list[Line]:
    """What needs the user most, under the dashboard's row and any run that is going on or has failed."""
    chosen = workforce_id or None
    recent = store.latest_runs(chosen, RUNS_LISTED)
    latest = list({run.workforce_id: run for run in reversed(recent)}.values())[::-1]
    found = [item for name, most in PRESSING.items() for item in store.list_items(name, chosen, "proposed", limit=most)]
    if not recent:
        head = Text.assemble("Nothing has run yet. Press ", (run_key, ACCENT), " to see what needs you.")
        return [Line("summary", Summary(workforce_id, False), head)]
    going = [run for run in latest if run.status == "running"]
    state = f"{counted(len(going), 'run')} going on" if going else f"last run {when(recent[0].created_at)}"
    head = Text.assemble(("▤ ", ACCENT), "Dashboard" if found or going else "Nothing needs you", (f"  {state}", MUTED))
    unfinished = [run_line(run) for run in latest if run.status != "completed"]
    return [Line("summary", Summary(workforce_id, True), head), *unfinished, *map(item_line, found)]


def runs(workforce_id: str) -> list[Line]:
    return list(map(run_line, store.latest_runs(workforce_id or None, RUNS_LISTED)))


def items(categories: tuple[Category, ...], chosen: str, filters: Filters) -> list[Line]:
    wanted = (filters.workforce_id(chosen), filters.status or None, filters.kind or None, None)
    found = [item for category in categories for item in store.list_items(category, *wanted, filters.limit)]
    total = len(found)
    if total >= filters.limit:
        total = sum(store.count_items(category, *wanted) for category in categories)
    found = found[: filters.limit]
    more = More(total - len(found))
    if first := store.get_item(filters.first):
        found = [first, *(item for item in found if item.key != first.key)]
    last = [Line("more", more, Text(f"  {more.count:,} more…", ACCENT))] if more.count else []
    return [*map(item_line, found), *last]


def spec(workforce_id: str) -> list[Line]:
    from sbtui.work.workforce.catalog import find_workforce, list_workforces

    if not workforce_id:
        return list(map(_workforce_line, list_workforces().workforces))
    one = find_workforce(workforce_id)
    file = Text.assemble(("≡ ", ACCENT), one_line(one.file.rpartition("/")[2]))
    lines = [_workforce_line(one), Line("file", SpecPart(one, line=0), file, one.origin)]
    for number, each in enumerate(one.problems):
        head = marked("broken", each.problem)
        lines.append(Line(f"fault {number}", SpecPart(one, line=each.line), head, f"line {each.line}", each.fix))
    for number, wave in enumerate(one.spec.waves() if one.spec else [], 1):
        for role in wave:
            head = Text.assemble(("› ", MUTED), one_line(role.id))
            lines.append(Line(f"role {role.id}", SpecPart(one, role.id), head, f"wave {number}", role.goal))
    return lines


def _workforce_line(one: "Workforce") -> Line:
    about = f"{counted(len(one.spec.roles), 'role')} · {schedule_words(one.spec.schedule)}" if one.spec else ""
    under = one.problems[0].problem if one.problems else about
    return Line(f"workforce {one.id}", SpecPart(one), marked(one.state, one.title), status(one.state), under)
