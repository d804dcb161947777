"""The notes as one report sees them: those that its scope may read, and never a template."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.findings import Evidence, Finding, ReportScope
from sbtui.core.text import shorten
from sbtui.notes.loops import Loop, open_loops
from sbtui.notes.membership import Membership
from sbtui.notes.privacy import withheld_from
from sbtui.notes.projects import implied_projects, visible_projects
from sbtui.notes.readers import anchor, outline
from sbtui.notes.readers.dates import date_in
from sbtui.notes.readers.document import Outline
from sbtui.notes.refresh import last_known, refresh
from sbtui.notes.selection import condition
from sbtui.notes.terms import facet
from sbtui.notes.vaults import Vaults
from sbtui.store.knowledge import PLACE_BITS, knowledge, self_repairing
from sbtui.store.projects import Project, all_projects
from sbtui.store.sqlite import LISTED, listed
from sbtui.store.workforces import known_among, open_items
from sbtui.tools.base import Tool, ToolContext
from sbtui.tools.findings import Report, report_tool
from sbtui.tools.reports.statements import Statement, statements_of
from sbtui.tools.reports.wording import distinct, key

COPYING_S = 600
UPDATED = ("updated", "modified", "date modified", "last updated", "last_modified", "updated_at", "lastmod")
_OVER = re.compile(r"done|completed?|finished|closed|cancell?ed|dropped|abandoned|archived|shipped|resolved|已完成")
_ARCHIVE = re.compile(r"/[\d\W_]{0,8}?(?:archives?|archived|trash|归档|存档)/", re.IGNORECASE)
_CLIPPINGS = re.compile(r"/[\d\W_]{0,8}?(?:clippings?|readwise|highlights|sources|剪藏)/", re.IGNORECASE)


@dataclass
class Note:
    id: int
    path: str
    file: str
    title: str
    day: str
    dated: bool
    """Whether it gives its own date, as a daily note or a meeting does."""
    mtime: float
    tags_json: str
    properties_json: str

    @cached_property
    def properties(self) -> dict[str, list[str]]:
        return dict(json.loads(self.properties_json))

    @cached_property
    def tags(self) -> set[str]:
        return set(json.loads(self.tags_json))

    def value(self, *keys: str) -> str:
        """The first of these properties that it has, in lower case and without brackets."""
        return next((facet(value) for key in keys for value in self.properties.get(key, ()) if value), "")

    def day_of(self, *keys: str) -> date | None:
        return date_in(value) if (value := self.value(*keys)) else None

    @property
    def is_over(self) -> bool:
        return bool(_ARCHIVE.search(self.path[self.path.find("/") :]) or _OVER.fullmatch(self.value("status")))

    @property
    def is_clipping(self) -> bool:
        """Whether its words are someone else's."""
        source = self.value("source", "url")
        return source.startswith("http") or "clippings" in self.tags or bool(_CLIPPINGS.search(self.path))

    def outline(self) -> Outline:
        try:
            return outline(Path(self.file))
        except SbError:  # it changed since the index was refreshed
            return Outline("")

    def at(self, line: int, text: str, fragment: str = "") -> Evidence:
        place = {"path": self.path, "anchor": anchor(self.path, fragment), "file": self.file}
        return Evidence(title=self.title, text=shorten(text, 400), line=line, **place)

    def quote(self, statement: Statement) -> Evidence:
        return self.at(statement.line, statement.text, statement.fragment)

    def at_property(self, *keys: str) -> Evidence:
        """The line of the first of these properties that it has, or else its top."""
        key = next((key for key in keys if self.value(key)), "")
        lines = self.outline().lines[:200] if key else []
        found = ((line, text) for line, text in enumerate(lines, 1) if text.lower().startswith(f"{key}:"))
        return self.at(*next(found, (1, "")))


def task_evidence(task: Loop) -> Evidence:
    text = shorten(task.text, 300) + (f" (due {task.due})" if task.due else "")
    return Evidence(title=task.title, text=text, path=task.path, anchor=task.anchor, line=task.line, file=task.file)


def task_key(task: Loop) -> str:
    """The same in every report, so that it is reviewed once. It is news again when it is missed or moved."""
    late = task.due and task.due < date.today()
    return key("overdue_task" if late else "open_task", task.path, task.text, task.due)


def _kept_alive(tasks: list[Loop]) -> list[Loop]:
    """A task is not given up for dead while it awaits review: its proposal would close as if it were done."""
    known = known_among(task_key(task) for task in tasks if task.stale)
    awaiting = {key for key, _, status in known if status == "proposed"}
    return [
        task.model_copy(update={"stale": False}) if awaiting and task.stale and task_key(task) in awaiting else task
        for task in tasks
    ]


def first_and_cited(notes: list[Note], most: int, kind: str) -> list[Note]:
    """The first `most`, and any other that an open finding of `kind` rests on."""
    cited = {file for item in open_items(kind=kind) for file in item.labels} if len(notes) > most else set()
    return [*notes[:most], *(note for note in notes[most:] if note.file in cited)]


class Notebook:
    def __init__(self, scope: Scope, wanted: ReportScope, with_tasks: bool) -> None:
        self.scope, self.wanted = scope, wanted
        # Listing the tasks refreshes the index, and one walk over the files is enough.
        loops = open_loops(scope) if with_tasks else None
        self.freshness = last_known() if loops else refresh()
        self._withheld: set[str] = set()
        self._withheld_tasks = loops.withheld if loops else 0
        self._vaults = Vaults()
        tasks = _kept_alive(loops.open_loops) if loops else []
        self.tasks = [task for task in tasks if self.covers(task)]

    def select(self, where: str = "1", *parameters: Any) -> list[Note]:
        present, sources = condition(None, self.freshness)
        rows = knowledge.rows(
            "SELECT id, path, file, title, date, dated, mtime, tags, properties FROM notes"
            f" WHERE {present} AND ({where}) ORDER BY path",
            *sources,
            *parameters,
        )
        notes = [Note(*row) for row in rows if not self._vaults.is_template(row[1], row[2])]
        hidden = self.hidden(note.file for note in notes)
        return [note for note in notes if note.file not in hidden]

    def at_paths(self, paths: Iterable[str]) -> dict[str, Note]:
        notes = self.select(f"path IN {LISTED}", listed(set(paths)))
        return {note.path: note for note in notes}

    def marked(self, *values: str) -> list[Note]:
        """Those with one of `values` as a tag or a type."""
        kinds = f"key IN ('#', 'type', 'category', 'categories') AND value IN {LISTED}"
        return self.select(f"id IN (SELECT note_id FROM facets WHERE {kinds})", json.dumps(values))

    def saying(self, words: str, hint: re.Pattern[str]) -> list[Note]:
        """Those with a passage that matches the full-text query `words` and, with its heading, `hint`."""
        sql = "SELECT id, heading, text FROM passages WHERE id IN (SELECT rowid FROM passage_words(?))"
        ids = {row[0] >> PLACE_BITS for row in knowledge.rows(sql, words) if hint.search(f"{row[1]}\n{row[2]}")}
        return self.select(f"id IN {LISTED}", listed(ids))

    def statements(self, notes: Iterable[Note]) -> Iterator[tuple[Note, Statement]]:
        return ((note, statement) for note in notes for statement in statements_of(note.outline()))

    def hidden(self, files: Iterable[str]) -> set[str]:
        found = withheld_from(self.scope, files)
        self._withheld |= found
        return found

    def touched(self, note: Note) -> date:
        """When it last changed. A checkout or a copy gives every file one time, and then `updated:` knows better."""
        stated = note.day_of(*UPDATED)
        if stated and abs(note.mtime - self._copied_at) < COPYING_S:
            return stated
        return max(date.fromtimestamp(note.mtime), min(stated or date.min, date.today()))

    @cached_property
    def _copied_at(self) -> float:
        """The time that at least half of the files share, if there is one."""
        times = [mtime for (mtime,) in knowledge.rows("SELECT mtime FROM notes ORDER BY 1")]
        middle: float = times[len(times) // 2]
        return middle if 2 * sum(abs(time - middle) < COPYING_S for time in times) >= len(times) else -COPYING_S

    @cached_property
    def every_project(self) -> list[Project]:
        stored, ids = all_projects(), set(self.wanted.projects or [])
        missing = ids.difference(project.id for project in stored)
        implied = implied_projects("", self.freshness) if missing or not stored else []
        return [*stored, *(project for project in implied if project.id in missing or not stored)]

    @cached_property
    def projects(self) -> dict[str, Project]:
        """Those that the report is about, by id."""
        ids = set(self.wanted.projects or [])
        every = self.wanted.projects is None
        chosen = [one for one in self.every_project if one.id in ids or (every and one.status == "active")]
        self.hidden(project.origin for project in chosen if project.origin)
        return {project.id: project for project in visible_projects(chosen, self.scope)}

    @cached_property
    def membership(self) -> Membership:
        return Membership(self.every_project, self.freshness)

    def project_of(self, item: Note | Loop) -> str:
        """The id of one of `projects` that holds it; empty if none does."""
        return min((held for held in self.holders(item) if held in self.projects), default="")

    def covers(self, item: Note | Loop) -> bool:
        """A run of some projects must leave the rest out before it folds a list, or its own would be folded away."""
        return not self.wanted.only or bool(self.project_of(item))

    def holders(self, item: Note | Loop) -> frozenset[str]:
        if not self.every_project:
            return frozenset()
        if isinstance(item, Note):
            return self.membership.of_note(item.file)
        return self.membership.of_item(item, item.text)

    @cached_property
    def tasks_by_path(self) -> defaultdict[str, list[Loop]]:
        found = defaultdict(list)
        for task in self.tasks:
            found[task.path].append(task)
        return found

    def report(self, findings: Iterable[Finding], checked: str) -> Report:
        merged = distinct(findings)
        for finding in merged:
            # A project's name is as private as the note that it was made from.
            if finding.project_id and (origin := self.projects[finding.project_id].origin):
                finding.notes.append(origin)
        complete = self.freshness.complete and not self.freshness.unavailable
        return Report(merged, checked, withheld=max(len(self._withheld), self._withheld_tasks), complete=complete)


def notes_report(
    description: str, with_tasks: bool = False
) -> Callable[[Callable[[Notebook], Report]], Tool[ReportScope]]:
    """Makes the tool of a function that reads the notes."""

    def make(run: Callable[[Notebook], Report]) -> Tool[ReportScope]:
        @self_repairing
        def read(wanted: ReportScope, context: ToolContext) -> Report:
            return run(Notebook(context.scope, wanted, with_tasks))

        return report_tool(run.__name__, description, read)

    return make
