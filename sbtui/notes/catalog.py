"""Which note a link, or a name that somebody typed, means."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sbtui.core.evidence import Scope
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean, well_formed
from sbtui.notes.names import link_key, link_name
from sbtui.notes.privacy import withheld_from
from sbtui.notes.refresh import Freshness, refresh
from sbtui.notes.selection import condition
from sbtui.notes.sources import path_of
from sbtui.store.knowledge import knowledge, self_repairing


class LinkedNote(Record):
    path: str
    title: str
    file: str


@dataclass
class _Namesakes:
    """The paths of the notes that share a link name, by the key of the path, and by the key of a title or an alias."""

    by_path: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    by_title: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


class Catalog:
    """Asks the index for each name once, so make a new one after each look at the files."""

    def __init__(self, freshness: Freshness) -> None:
        self._present, self._parameters = condition(None, freshness)
        self._notes: dict[str, tuple[str, str]] = {}
        self._namesakes = cache(self._look_up)
        self._targets: dict[tuple[str, str], str] = {}

    def note(self, path: str) -> LinkedNote:
        """For the path of a note that is in the index."""
        self._namesakes(link_name(path))
        title, file = self._notes[path]
        return LinkedNote(path=path, title=title, file=file)

    def target_of(self, link: str, origin: str) -> str:
        """The path that `link` leads to from the note at `origin`; empty if there is none."""
        asked = link, posixpath.dirname(origin)
        if asked not in self._targets:
            source = origin.partition("/")[0]
            # One that is just where the link says beats the rest, so a README in every folder costs no more than one.
            exact = [path for path in self._exact(link, origin) if path.startswith(f"{source}/")]
            self._targets[asked] = next(iter(exact or self.matches(link, origin)), "")
        return self._targets[asked]

    def matches(self, link: str, origin: str = "") -> list[str]:
        """The paths that `link` can mean in the note at `origin`, the likeliest first."""
        namesakes, key = self._namesakes(link_name(link)), link_key(link)
        ending = "/" + posixpath.normpath(key).lstrip("/").replace("../", "")
        by_ending = [
            path
            for path_key, paths in namesakes.by_path.items()
            if f"/{path_key}".endswith(ending)
            for path in paths
            if len(ending) > len(link_key(posixpath.basename(path)))  # [[b]] does not mean Logseq's page a/b
        ]
        found = [*self._exact(link, origin), *_ranked(by_ending, link), *_ranked(namesakes.by_title.get(key, []), link)]
        source = origin.partition("/")[0]
        return sorted(dict.fromkeys(found), key=lambda path: not path.startswith(f"{source}/"))

    def find(self, name: str, scope: Scope, origin: str = "") -> LinkedNote | None:
        """The note that a person or a model means by `name`. One that `scope` may not read does not exist."""
        for link in _readings(well_formed(name).strip()):
            notes = [self.note(path) for path in self.matches(link, origin)]
            withheld = withheld_from(scope, [note.file for note in notes])
            for note in notes:
                if note.file not in withheld:
                    return note
        return None

    def suggestion(self, name: str, scope: Scope) -> str:
        if not scope.private:  # a near miss could name a private note
            return ""
        rows = knowledge.rows(f"SELECT path FROM notes WHERE {self._present}", *self._parameters)
        stems = {posixpath.basename(path).rpartition(".")[0] for (path,) in rows}
        return did_you_mean(posixpath.basename(name)[:200].removesuffix(".md"), sorted(stems))

    def _exact(self, link: str, origin: str) -> list[str]:
        """Taking `link` as a path from the note's folder, from the top of its source, or with the source's name."""
        beside = posixpath.normpath(f"{posixpath.dirname(origin)}/{link}")
        from_top = f"{origin.partition('/')[0]}/{link.lstrip('/')}"
        by_path = self._namesakes(link_name(link)).by_path
        return [path for place in (beside, from_top, link) for path in _ranked(by_path.get(link_key(place), []), link)]

    def _look_up(self, name: str) -> _Namesakes:
        namesakes = _Namesakes()
        for key, path, title, file in knowledge.rows(
            "SELECT key, path, title, file FROM link_names CROSS JOIN notes ON id = note_id"
            f" WHERE name = ? AND {self._present}",
            name,
            *self._parameters,
        ):
            self._notes[path] = title, file
            (namesakes.by_title[key] if key else namesakes.by_path[link_key(path)]).append(path)
        return namesakes


def _ranked(paths: list[str], link: str) -> list[str]:
    """First those spelled just as `link` is, then Markdown, then the shallowest."""
    name = posixpath.basename(link)
    spelled = (f"/{name}", f"/{name}.md")
    return sorted(paths, key=lambda path: (not path.endswith(spelled), not path.endswith(".md"), path.count("/"), path))


def _readings(name: str) -> Iterator[str]:
    """`name` as it stands, as a file's path, as a link, and as an anchor; `#` may be part of a file's name."""
    yield name
    if "\0" not in name and (path := path_of(Path(posixpath.expanduser(name)))):
        yield well_formed(path)
    from sbtui.notes.readers.links import targets_in

    yield from targets_in(name) or targets_in(f"[[{name.removeprefix('@')}]]")
    yield name.rpartition("#")[0]


@self_repairing
def resolve_link(target: str, scope: Scope, origin: str = "") -> LinkedNote | None:
    """The note meant by a path, an anchor, a file name, a title, an alias or a `[[link]]` in the note `origin`."""
    return Catalog(refresh()).find(target, scope, origin)


def link_resolver(scope: Scope) -> Callable[[str], LinkedNote | None]:
    """`resolve_link` for many names. The files are looked at once, and only if a name is asked for."""
    catalog = cache(lambda: Catalog(refresh()))
    return self_repairing(lambda target: catalog().find(target, scope))
