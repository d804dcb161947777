"""What is shown beside the row under the cursor. All of this runs in a thread."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from rich.console import RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text

from sbtui.core.evidence import Passage
from sbtui.core.text import counted, shorten, visible
from sbtui.store.worker import starts_itself, worker_pid
from sbtui.store.workforces import Item, Run
from sbtui.tui.actions import Keymap
from sbtui.tui.dialogs.folders import short_path
from sbtui.tui.drawing import times
from sbtui.tui.drawing.rows import ACCENT, BAD, BOLD, MUTED, WARN, on_click, one_line
from sbtui.tui.panes.list_pane import Detail, facts
from sbtui.tui.widgets.blockview import Block, View
from sbtui.tui.workforces import evidence
from sbtui.tui.workforces.lists import (
    LESSONS,
    PROPOSALS,
    SpecPart,
    Summary,
    item_line,
    kind_words,
    marked,
    urgency,
    waiting,
    waves,
)
from sbtui.views.schedules import schedule_words
from sbtui.views.workforces import indented, status, when

HEADING = BOLD + Style(color="magenta")
EXCERPTS = 3
LINES_AROUND = 2
MOST_EVIDENCE = 50
MOST_PROJECTS = 12
MOST_RUNS = 5
MOST_FILES = 5


def _text(words: str, style: Style | str = "") -> Text:
    return Text(visible(words.strip()), style)


def _blocks(*parts: RenderableType) -> list[Block]:
    return [View(part, margin=1) for part in parts if not isinstance(part, Text) or part]


def _and_more(count: int) -> Text:
    return Text(f"and {count:,} more" if count > 0 else "", MUTED)


def _section(title: str, *parts: RenderableType) -> list[Block]:
    return _blocks(Text(f"\n{title}", HEADING), *parts) if parts else []


def _table(headings: list[str], rows: Iterable[Iterable[object]]) -> Table:
    """The first column gives way, and numbers stand at the right."""
    table = Table(box=None, pad_edge=False, expand=True, header_style=MUTED)
    table.add_column(Text(headings[0], HEADING + Style(dim=False)), ratio=1, no_wrap=True)
    for heading in headings[1:]:
        table.add_column(heading, justify="right", no_wrap=True)

    def cell(value: object) -> Text:
        if isinstance(value, int):
            return Text(f"{value:,}") if value else Text("·", MUTED)
        return value if isinstance(value, Text) else Text(one_line(str(value)), MUTED)

    for row in rows:
        table.add_row(*map(cell, row))
    return table


def item(one: Item, brief: bool) -> Detail:
    judgement = one.facts.get("judgement", "")
    blocks = _blocks(
        _text(one.title, BOLD),
        _text(one.detail if one.detail != one.title else ""),
        Text.assemble(("The model adds: ", MUTED), visible(judgement)) if judgement else Text(),
        Text.assemble(("→ ", ACCENT), visible(one.action)) if one.action else Text(),
    )
    blocks += _section("Evidence", Text())
    for number, each in enumerate(one.evidence[:MOST_EVIDENCE]):
        name = f"{kind_words(each.record)}: {each.title}" if each.record else each.place
        lines = evidence.excerpt(each, 0 if brief else LINES_AROUND) if number < EXCERPTS else []
        link = Text(f"[{number + 1}] {one_line(name)}", ACCENT + on_click(f"workforces.show_evidence({number})"))
        if number and lines:
            blocks += _blocks(Text(" "))
        blocks += [View(link, 1), *lines]
        if each.text and not lines:
            blocks.append(View(_text(shorten(each.text, 300)), 5))
    origin = f"Found by {one.workforce_id}, {one.role_id}\n{when(one.created_at)} · {one.id}"
    blocks += _blocks(_and_more(len(one.evidence) - MOST_EVIDENCE), Text(f"\n{visible(origin)}", MUTED))
    state: str = one.status
    if one.status == "proposed":
        state = urgency(one)[1] if one.category == "proposal" else ""
    return Detail(" · ".join(filter(None, [kind_words(one.kind).capitalize(), state])), blocks)


def run(listed: Run) -> Detail:
    from sbtui.views.workforce_runs import outcome
    from sbtui.work.workforce.runs import show_run

    state = show_run(listed.id)
    took = state.finished_at and times.duration(round((state.finished_at - state.created_at) * 1000))
    scope = counted(len(state.scope.projects), "project") if state.scope.projects else ""
    about = " · ".join(filter(None, [when(state.created_at), took or "", scope]))
    unattended = state.status == "running" and not starts_itself() and not worker_pid()
    blocks = _blocks(
        Text.assemble(status(state.status), "  ", waves(state.roles), (f"  {about}", MUTED)),
        _text(state.problem, BAD),
        Text("SB_WORKER is off, so this waits for `sb worker run`." if unattended else "", WARN),
    )
    for number, roles in groupby(state.roles, lambda role: role.wave):
        lines: list[RenderableType] = []
        for role in roles:
            said = role.status if role.status == "running" and not role.reason else outcome(role)
            lines.append(marked(role.status, role.role_id).append(f"  {visible(said)}", WARN if role.reason else MUTED))
            if role.summary and role.provider != "local":
                lines.append(indented(_text(role.summary)))
        blocks += _section(f"Wave {number}", *lines)
    top = [Text("", no_wrap=True, overflow="ellipsis").append(item_line(one).head) for one in state.top]
    blocks += _section(f"Awaiting review: {state.awaiting:,}", *top)
    files = [_text(short_path(Path(file)), MUTED) for file in state.files[:MOST_FILES]]
    if files:
        blocks += _section("Files", *files, _and_more(len(state.files) - MOST_FILES))
    return Detail(f"{state.title} · {state.id}", blocks)


def summary(row: Summary, keymap: Keymap) -> Detail:
    if not row.has_run:
        return _introduction(row.workforce_id, keymap)
    from sbtui.work.workforce.dashboard import dashboard

    board, pending = dashboard(row.workforce_id or None), waiting()
    standings = [
        (
            marked(one.state, one.title),
            pending[one.id],
            one.pending_lessons,
            when(one.last_run.created_at) if one.last_run else "never",
        )
        for one in sorted(board.workforces, key=lambda one: (-pending[one.id], not one.last_run))
    ]
    states = ["proposed", "reviewed", "rejected", "promoted", "closed"]
    # A row for each tab, so drafts count as proposals.
    found = {
        tab: [sum(board.counts[f"{category}s"].get(state, 0) for category in categories) for state in states]
        for tab, categories in (("proposals", PROPOSALS), ("lessons", LESSONS))
    }
    counts = [(Text(tab), *numbers) for tab, numbers in found.items() if any(numbers)]
    pressing = sorted(board.projects, key=lambda one: (-one.overdue, -one.proposals))
    projects = [
        (Text(one_line(one.name)), one.open_loops, one.overdue, one.proposals, str(one.last_activity or ""))
        for one in pressing[:MOST_PROJECTS]
    ]
    runs = [(marked(one.status, one.title), when(one.created_at)) for one in board.recent_runs[:MOST_RUNS]]
    tables = [
        _table(headings, rows)
        for headings, rows in (
            (["Found", *states], counts),
            ([counted(len(pressing), "project"), "open", "overdue", "proposals", "last active"], projects),
            (["Workforces", "proposals", "lessons", "last run"], standings),
            (["Recent runs", "started"], runs),
        )
        if rows
    ]
    shared = sum(pending[one.id] for one in board.workforces) > found["proposals"][0]
    footnote = Text("A finding that two workforces share counts once in the totals." if shared else "", MUTED)
    return Detail("Dashboard", _blocks(*(part for table in tables for part in (table, Text(" "))), footnote))


def _introduction(workforce_id: str, keymap: Keymap) -> Detail:
    from sbtui.work.workforce.catalog import find_workforce, list_workforces

    if workforce_id:
        return workforce(SpecPart(find_workforce(workforce_id)))
    about = Text(
        "A workforce reads your notes and records, and proposes what needs you, with the evidence. "
        "It changes nothing, and needs no API key."
    )
    keys = {
        "run_workforce": "runs all that have a schedule, once",
        "pick_workforce": "chooses one, to run it alone or to deploy it",
        "new_workforce": "writes one of your own",
    }
    steps = [Text.assemble((keymap.label(name), ACCENT), f"  {words}") for name, words in keys.items()]
    each: list[RenderableType] = []
    for one in list_workforces().workforces:
        each += [marked(one.state, one.title), indented(_text(one.description, MUTED))]
    return Detail("Workforces", [*_blocks(about, Text(" "), *steps), *_section("What they find", *each)])


def spec(part: SpecPart) -> Detail | Passage:
    one = part.workforce
    if part.line is not None:
        name = Path(one.file).name
        return Passage(path=name, anchor=name, title=name, file=one.file, line=part.line, end_line=part.line, text="")
    return workforce(part)


def workforce(part: SpecPart) -> Detail:
    one = part.workforce
    roles = one.spec.roles if one.spec else []
    if role := next((each for each in roles if each.id == part.role_id), None):
        lists = {name: values for name, values in role if isinstance(values, list)}
        named = {kind_words(name): "\n".join(values) for name, values in lists.items()}
        return Detail(f"Role {role.id}", _blocks(_text(role.goal), Text(" "), facts(named)))
    problems = [_text(f"✗ Line {each.line}: {each.problem} {each.fix}", BAD) for each in one.problems]
    if not one.spec:
        return Detail(one.title, _blocks(*problems))
    state = "ready, not deployed" if one.state == "ready" else one.state
    named = {
        "state": f"{state}, next on {when(one.next_run_at)}" if one.next_run_at else state,
        "schedule": schedule_words(one.spec.schedule),
        "projects": str(one.spec.project_selector),
        "provider": one.spec.provider_policy.primary,
        "id": f"{one.id} ({one.origin})",
    }
    blocks = _blocks(*problems, _text(one.spec.description), facts(named))
    for number, wave in enumerate(one.spec.waves(), 1):
        goals = (Text.assemble((visible(each.id), BOLD), "  ", _text(each.goal, MUTED)) for each in wave)
        blocks += _section(f"Wave {number}", *goals)
    return Detail(one.title, blocks)
