"""Which note a link means, and which notes link to one."""

import json
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.evidence import Filters, Scope
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean, shorten
from sbtui.notes.privacy import withheld_from
from sbtui.notes.readers import anchor
from sbtui.notes.readers.dates import date_in
from sbtui.notes.readers.links import link_key, link_name, targets_in
from sbtui.notes.refresh import Freshness, refresh
from sbtui.notes.selection import condition
from sbtui.notes.sources import path_of
from sbtui.store.knowledge import knowledge, self_repairing


class LinkedNote(Record):
    path: str
    title: str
    file: str


class Backlink(LinkedNote):
    anchor: str
    line: int
    text: str


class Backlinks(Record):
    note: LinkedNote
    count: int
    backlinks: list[Backlink]
    withheld: int = 0
    """Private notes that link here and were left out. For the user, never for a model."""
    notices: list[str] = []


class Catalog:
    """Every note, by the names under which a link can reach it."""

    def __init__(self, freshness: Freshness) -> None:
        where, parameters = condition(Filters(), freshness)
        self._notes: dict[str, tuple[str, str]] = {}
        self._by_file_name: defaultdict[str, list[str]] = defaultdict(list)
        self._by_other_name: defaultdict[str, list[str]] = defaultdict(list)
        self._aliases: dict[str, str] = {}
        rows = knowledge.rows(f"SELECT path, file, title, aliases FROM notes WHERE {where} ORDER BY path", *parameters)
        for path, file, title, aliases in rows:
            self._notes[path], self._aliases[path] = (title, file), aliases
            self._by_file_name[link_name(path)].append(path)
            for name in self._other_names(path):
                self._by_other_name[name].append(path)

    def __contains__(self, path: str) -> bool:
        return path in self._notes

    def note(self, path: str) -> LinkedNote:
        title, file = self._notes[path]
        return LinkedNote(path=path, title=title, file=file)

    def link_names(self, path: str) -> set[str]:
        """What `ParsedLink.name` can be in a link to this note."""
        return {link_name(path), *map(link_name, self._other_names(path))}

    def matches(self, target: str, origin: str = "") -> list[str]:
        """The paths that `target` can mean in the note at `origin`, the likeliest first."""
        source, key = origin.partition("/")[0], link_key(target)
        exact = [posixpath.normpath(f"{posixpath.dirname(origin)}/{target}"), f"{source}/{target.lstrip('/')}", target]
        exact_keys = [link_key(path) for path in exact]
        ending = "/" + posixpath.normpath(key).lstrip("/").replace("../", "")
        by_file = [
            path
            for path in self._by_file_name.get(link_name(target), ())
            # The second test keeps [[b]] from meaning Logseq's page a/b.
            if link_key(path) in exact_keys
            or (f"/{link_key(path)}".endswith(ending) and len(ending) > len(link_key(posixpath.basename(path))))
        ]

        def likelihood(path: str) -> tuple[bool, bool, int, bool, bool, int]:
            place = exact_keys.index(link_key(path)) if link_key(path) in exact_keys else len(exact)
            as_written = path.endswith((f"/{posixpath.basename(target)}", f"/{posixpath.basename(target)}.md"))
            elsewhere = path.partition("/")[0] != source
            return elsewhere, path not in by_file, place, not as_written, not path.endswith(".md"), path.count("/")

        return sorted(dict.fromkeys([*by_file, *self._by_other_name.get(key, ())]), key=likelihood)

    def find(self, name: str, scope: Scope, origin: str = "") -> LinkedNote | None:
        """The note that a person or a model means by `name`. One that `scope` may not read does not exist."""
        for target in _readings(name):
            notes = [self.note(path) for path in self.matches(target, origin)]
            withheld = withheld_from(scope, [note.file for note in notes])
            if note := next((note for note in notes if note.file not in withheld), None):
                return note
        return None

    def suggestion(self, name: str, scope: Scope) -> str:
        # A near miss could name a private note.
        names = {posixpath.basename(path).rpartition(".")[0] for path in self._notes} if scope.private else set()
        return did_you_mean(posixpath.basename(name)[:200].removesuffix(".md"), sorted(names))

    def _other_names(self, path: str) -> set[str]:
        aliases = self._aliases[path]
        names = {self._notes[path][0], *(json.loads(aliases) if aliases != "[]" else ())}
        if "/journals/" in path and (day := date_in(posixpath.basename(path))):
            ordinal = "th" if day.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
            names |= {f"{day:%b} {day.day}{ordinal}, {day.year}", day.isoformat()}
        return set(map(link_key, names))


def _readings(name: str) -> Iterator[str]:
    """`name` as it stands, as a file's path, as a link, and as an anchor; `#` may be part of a file's name."""
    name = name.strip()
    yield name
    if "\0" not in name and (path := path_of(Path(posixpath.expanduser(name)))):
        yield path
    yield from targets_in(name) or targets_in(f"[[{name.removeprefix('@')}]]")
    yield name.rpartition("#")[0]


@self_repairing
def resolve_link(target: str, scope: Scope, origin: str = "") -> LinkedNote | None:
    """The note meant by a path, an anchor, a file name, a title, an alias or a `[[link]]` in the note `origin`."""
    return Catalog(refresh()).find(target, scope, origin)


def link_resolver(scope: Scope) -> Callable[[str], LinkedNote | None]:
    """`resolve_link` for many names. The notes are listed once, and only if a name is asked for."""
    catalog = cache(self_repairing(lambda: Catalog(refresh())))
    return lambda target: catalog().find(target, scope)


@self_repairing
def backlinks(note: str, scope: Scope, filters: Filters | None = None) -> Backlinks:
    """Each line of another note that links to `note`, newest note first."""
    freshness = refresh()
    catalog = Catalog(freshness)
    found = catalog.find(note, scope)
    if found is None:
        advice = catalog.suggestion(note, scope) or " Give its path, file name, title or alias."
        raise SbError(f"There is no note called “{shorten(note, 200)}”.{advice}")
    where, parameters = condition(filters or Filters(), freshness)
    rows = knowledge.rows(
        "SELECT notes.path, notes.file, notes.title, line, fragment, target, text"
        f" FROM links JOIN notes ON notes.id = note_id WHERE ({where}) AND notes.path != ?"
        " AND name IN (SELECT value FROM json_each(?)) ORDER BY notes.date DESC, notes.path, line",
        *parameters,
        found.path,
        json.dumps(sorted(catalog.link_names(found.path))),
    )
    matches = cache(catalog.matches)
    links = {
        (path, line): Backlink(path=path, title=title, file=file, anchor=anchor(path, fragment), line=line, text=text)
        for path, file, title, line, fragment, target, text in rows
        if matches(target, f"{posixpath.dirname(path)}/")[:1] == [found.path]
    }
    withheld = withheld_from(scope, {link.file for link in links.values()})
    shown = [link for link in links.values() if link.file not in withheld]
    return Backlinks(note=found, count=len(shown), backlinks=shown, withheld=len(withheld), notices=freshness.notices)
