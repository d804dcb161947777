"""What is of a project. Search, lists, briefs and workforces all ask here.

Its notes are its knowledge. Its tasks and decisions are those in its notes, and those elsewhere that point to it.
"""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Protocol

from sbtui.core.evidence import Filters
from sbtui.notes.backlinks import Catalog
from sbtui.notes.projects import find_project, name_key, names_of, project_with
from sbtui.notes.readers import anchor
from sbtui.notes.refresh import Freshness
from sbtui.store.knowledge import knowledge
from sbtui.store.projects import Project

_TAG = re.compile(r"(?<!\S)#([\w/-]+)")
_HEADING = re.compile(r"(?:- )?#{1,6} ")
_WITH_ITEMS = "(SELECT note_id FROM tasks UNION SELECT note_id FROM decisions)"
Place = str | tuple[str, int]
"""A note's path, a section's anchor, or a path and a line."""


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
        places: list[Place] = [item.path, item.anchor, (item.path, item.line)]
        tagged = (self._by_name.get(name_key(tag), ()) for tag in _TAG.findall(text))
        return self.of_note(item.file).union(*(self._pointing.get(place, ()) for place in places), *tagged)

    @cached_property
    def notes(self) -> dict[str, str]:
        """The file of each indexed note that some project holds, by its path."""
        return {path: file for path, file in knowledge.rows("SELECT path, file FROM notes") if self.of_note(file)}

    @cached_property
    def _pointing(self) -> dict[Place, set[str]]:
        places: defaultdict[Place, set[str]] = defaultdict(set)
        for place, projects in self._pointers():
            places[place].update(projects)
        return places

    def _pointers(self) -> Iterator[tuple[Place, Iterable[str]]]:
        catalog = Catalog(self._freshness)
        matches = cache(catalog.matches)

        def target_of(link: str, origin: str) -> str:
            return next(iter(matches(link, f"{posixpath.dirname(origin)}/")), "")

        def holders(path: str) -> frozenset[str]:
            return self.of_note(self.notes.get(path, ""))

        # A `project` property claims the whole note.
        for path, value in knowledge.rows(
            "SELECT path, value FROM facets JOIN notes ON id = note_id"
            f" WHERE note_id IN {_WITH_ITEMS} AND key IN ('project', 'projects')"
        ):
            link = value.partition("|")[0]
            yield path, holders(target_of(link, path)).union(self._by_name.get(name_key(link), ()))

        # A link claims its line; in a heading, its section; in a decision record, the record.
        sql = "SELECT path FROM decisions JOIN notes ON id = note_id WHERE record"
        records = {path for (path,) in knowledge.rows(sql)}
        links = """SELECT path, line, fragment, target, text FROM links JOIN notes ON id = note_id
                   WHERE name IN (SELECT value FROM json_each(?))"""
        inward = knowledge.rows(f"{links} AND +note_id IN {_WITH_ITEMS}", _link_names(catalog, self.notes))
        for path, line, fragment, link, text in inward:
            place = path if path in records else anchor(path, fragment) if _HEADING.match(text) else (path, line)
            yield place, holders(target_of(link, path))

        # A project also rests on each decision record that its notes link to.
        for path, _, _, link, _ in knowledge.rows(links, _link_names(catalog, records)):
            if path in self.notes and (target := target_of(link, path)) in records:
                yield target, holders(path)


def _link_names(catalog: Catalog, paths: Iterable[str]) -> str:
    return json.dumps(list({name for path in paths if path in catalog for name in catalog.link_names(path)}))


def membership_of(name: str, freshness: Freshness) -> Membership:
    """For one project. Given an id, this takes no second look at the files."""
    return Membership([project_with(name, freshness) or find_project(name)], freshness)


def apart(filters: Filters | None, freshness: Freshness) -> tuple[Filters, Membership | None]:
    """For lists of tasks and decisions, which reach past the knowledge: the other filters, and the project."""
    if not filters or not filters.project:
        return filters or Filters(), None
    return filters.model_copy(update={"project": ""}), membership_of(filters.project, freshness)
