"""Where notes come from, and how a note's path relates to its file."""

import os
from collections.abc import Iterable
from pathlib import Path

from sbtui.core.errors import NotFound, SbError
from sbtui.core.home import home_dir
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.notes.formats import SUFFIXES
from sbtui.notes.sample import sample_folder
from sbtui.store import sources as store


class Source(Record):
    name: str
    """The first part of each of its notes' paths."""
    path: Path
    """The folder, or the single file, that was registered."""
    folder: Path
    """What the rest of a note's path is relative to."""
    sample: bool = False

    def file(self, path: str) -> Path:
        """Where the note with this path is."""
        return self.folder / path.partition("/")[2]


def list_sources() -> list[Source]:
    """The user's sources; until they add one, the sample notes."""
    sources = [Source(name=name, path=Path(path), folder=Path(folder)) for name, path, folder in store.registered()]
    if sources:
        return sources
    folder = sample_folder()
    return [Source(name="vault", path=folder, folder=folder, sample=True)]


def add_sources(paths: Iterable[Path | str]) -> None:
    """Registers each path that no source covers yet. If one of them cannot be a source, none is added."""
    from sbtui.notes.walk import why_left_out

    for path in sorted(map(_checked, paths), key=lambda path: len(path.parts)):
        outer = source_of(path) if store.registered() else None
        if outer is None or why_left_out(outer, path):
            store.register(path, path if path.is_dir() else path.parent)


def source_of(file: Path) -> Source | None:
    """The innermost source that holds the absolute path `file`."""
    holders = [source for source in list_sources() if file.is_relative_to(source.path)]
    return max(holders, key=lambda source: len(source.path.parts), default=None)


def path_of(file: Path) -> str | None:
    """The note's path for a file, after links are resolved; None outside the sources."""
    real = Path(os.path.realpath(file))
    source = source_of(real)
    return Path(source.name, real.relative_to(source.folder)).as_posix() if source else None


def file_of(path: str) -> Path | None:
    """The file that a note's path means, whether or not it exists; None if the path is in no source."""
    name, _, inside = path.partition("/")
    for source in list_sources():
        file = Path(os.path.normpath(source.folder / inside))
        if source.name == name and file.is_relative_to(source.path):
            return file
    return None


def _checked(given: Path | str) -> Path:
    path = Path(os.path.realpath(os.path.expanduser(given)))  # noqa: PTH111  (Path's raises for an unknown ~user)
    if not str(given) or not path.exists():
        raise NotFound(f"There is no folder or file at {given}. Check the path.")
    if path.is_relative_to(home_dir() / "state"):
        raise SbError(f"{given} is one of sb's own records, which quote your notes. Add the notes themselves.")
    if not os.access(path, os.R_OK):
        raise SbError(f"{given} cannot be read. Check its permissions.")
    if not path.is_dir() and path.suffix.lower() not in SUFFIXES:
        raise SbError(f"{given} is not a kind of file that sb reads: {' '.join(sorted(SUFFIXES))}.")
    if str(path) != well_formed(str(path)):
        raise SbError(f"The name of {given} is not valid UTF-8. Rename it.")
    return path
