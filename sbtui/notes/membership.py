"""What is of a project. Search, lists, briefs and workforces all ask here.

Its notes are its knowledge. Its tasks and decisions are those in its notes, and those elsewhere that point to it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Protocol

from sbtui.notes.catalog import Catalog
from sbtui.notes.names import anchor, tags_in
from sbtui.notes.projects import find_project, name_key, names_of, project_with
from sbtui.notes.refresh import Freshness
from sbtui.notes.selection import NAMES_OF_NOTES, Condition, under
from sbtui.store.knowledge import knowledge
from sbtui.store.projects import Project
from sbtui.store.sqlite import LISTED, listed

_HEADING = re.compile(r"(?:- )?#{1,6} ")
_HAS_ITEMS = """(EXISTS (SELECT 1 FROM tasks WHERE tasks.note_id = notes.id)
                 OR EXISTS (SELECT 1 FROM decisions WHERE decisions.note_id = notes.id))"""
_LINKS_TO = f"""SELECT path, line, fragment, target, text FROM links CROSS JOIN notes ON id = note_id
                WHERE name IN {NAMES_OF_NOTES}"""
Place = tuple[str, str | int | None]
"""A note's path, and in it a section's anchor or a line; or None for all of it."""


class Placed(Protocol):
    """A task or a decision."""

    path: str
    anchor: str
    line: int
    file: str


class Membership:
    """For any number of projects at once, in time that grows with the notes plus the projects."""

    def __init__(self, projects: Iterable[Project], freshness: Freshness) -> None:
        self._freshness = freshness
        self._holders: defaultdict[str, set[str]] = defaultdict(set)
        self._by_name: defaultdict[str, set[str]] = defaultdict(set)
        self._resolved: dict[str, frozenset[str]] = {"": frozenset()}
        for project in projects:
            for item in project.own_knowledge:
                self._holders[item.file].add(project.id)
            for name in names_of(project):
                self._by_name[name].add(project.id)

    def of_note(self, file: str) -> frozenset[str]:
        """The ids of the projects whose knowledge holds `file`."""
        if file not in self._resolved:
            above = self.of_note(file.rpartition("/")[0])
            self._resolved[file] = above.union(self._holders[file]) if file in self._holders else above
        return self._resolved[file]

    def of_item(self, item: Placed, text: str = "") -> frozenset[str]:
        """The ids of the projects of a task or a decision, whose `text` may hold a project's tag."""
        projects = self.of_note(item.file)
        for part in (None, item.anchor, item.line):
            if (item.path, part) in self._pointing:
                projects |= self._pointing[item.path, part]
        for tag in tags_in(text):
            projects = projects.union(self._by_name.get(name_key(tag), ()))
        return projects

    @property
    def holding(self) -> Condition:
        """Holds for the notes that some project holds."""
        return under(self._holders)

    def may_hold(self, text_column: str) -> Condition:
        """Holds for each task or decision that `of_item` gives a project, and for few others."""
        paths = {*self.notes, *(path for path, _ in self._pointing)}
        noted = f"note_id IN (SELECT id FROM notes WHERE path IN {LISTED})"
        return f"(+{noted} OR instr({text_column}, '#'))", [listed(paths)]

    @cached_property
    def notes(self) -> dict[str, str]:
        """The file of each indexed note that some project holds, by its path."""
        where, parameters = self.holding
        return dict(knowledge.rows(f"SELECT path, file FROM notes WHERE {where}", *parameters))

    @cached_property
    def _pointing(self) -> dict[Place, set[str]]:
        places: dict[Place, set[str]] = {}
        for place, projects in self._pointers():
            if projects:
                places.setdefault(place, set()).update(projects)
        return places

    def _pointers(self) -> Iterator[tuple[Place, frozenset[str]]]:
        target_of = Catalog(self._freshness).target_of

        def holders(path: str) -> frozenset[str]:
            return self.of_note(self.notes.get(path, ""))

        # A `project` property claims the whole note.
        for path, value in knowledge.rows(
            "SELECT path, value FROM facets CROSS JOIN notes ON id = note_id"
            f" WHERE key IN ('project', 'projects') AND {_HAS_ITEMS}"
        ):
            link = value.partition("|")[0]
            yield (path, None), holders(target_of(link, path)).union(self._by_name.get(name_key(link), ()))

        # A link claims its line; in a heading, its section; in a decision record, the record.
        sql = "SELECT path FROM decisions CROSS JOIN notes ON id = note_id WHERE record"
        records = {path for (path,) in knowledge.rows(sql)}
        for path, line, fragment, link, text in knowledge.rows(f"{_LINKS_TO} AND {_HAS_ITEMS}", listed(self.notes)):
            part = anchor(path, fragment) if _HEADING.match(text) else line
            yield (path, None if path in records else part), holders(target_of(link, path))

        # A project also rests on each decision record that its notes link to.
        for path, _, _, link, _ in knowledge.rows(_LINKS_TO, listed(records)):
            if path in self.notes and (target := target_of(link, path)) in records:
                yield (target, None), holders(path)


def membership_of(name: str, freshness: Freshness) -> Membership:
    """For one project. Given an id, this takes no second look at the files."""
    return Membership([project_with(name, freshness) or find_project(name)], freshness)
