"""Privacy labels for what a program printed.

Nobody sees which files a program opens, so its output draws on every file that it could have read. One label stands
for all of those in a folder: the path of a list of them, kept in `sb`'s state. It is private once any of them is.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from sbtui.core.files import write_atomically
from sbtui.core.home import state_dir
from sbtui.notes import readers
from sbtui.notes.privacy import REACH_SUFFIX, private_among, private_files
from sbtui.notes.sources import list_sources
from sbtui.notes.survey import files_in


class Reach:
    """The files of the sources and the working folder. Make it just before the program starts."""

    def __init__(self, working_folder: Path | None) -> None:
        self._sources = [source.path for source in list_sources()]
        self._working_folder = working_folder
        before = self._files_now()
        self._known = set[str]().union(*before.values())
        working = () if working_folder is None else before.get(working_folder, ())
        self.private = sorted({*private_files(), *map(Path, private_among(working))})

    def labels(self, on_device: bool) -> list[str]:
        """Call it once the program has ended, so that the files which it made or moved count too."""
        now = self._files_now()
        new = set[str]().union(*now.values()) - self._known
        private = {*map(str, self.private), *private_among(new)}
        labels = [_keep(top, files - private, private) for top, files in now.items() if files - private]
        # One that has been moved or deleted since is still a label, and counts as private.
        return sorted([*labels, *(map(str, self.private) if on_device else ())])

    def _files_now(self) -> dict[Path, set[str]]:
        files = {source: files_in(source, follow_links=True) for source in self._sources}
        folder = self._working_folder
        # The walk of a source passes over some folders, so being in one is not enough.
        if folder and folder not in files:
            files[folder] = files_in(folder, follow_links=False)
        return files


class _Kept(NamedTuple):
    top: str
    files: list[str]
    """Those that were not private."""
    private: list[str]


def private_reaches(labels: Iterable[str]) -> set[str]:
    """Those of `labels` with a file that is private now, or that may have been moved and made private."""
    kept = {label: _read(label) for label in labels}
    flagged = private_among(set[str]().union(*(one.files for one in kept.values() if one)))
    gone = {file for file in flagged if not os.path.lexists(file)}
    gone_notes = {file for file in gone if Path(file).suffix.lower() in readers.SUFFIXES}
    private = flagged - gone

    @cache
    def private_now(top: str) -> set[str]:
        return {*map(str, private_files()), *private_among(files_in(Path(top), follow_links=False))}

    def is_private(one: _Kept | None) -> bool:
        if one is None or not private.isdisjoint(one.files):
            return True
        # Saving a note often makes a new file, so nothing but its path tells a moved note from a new one.
        return not gone_notes.isdisjoint(one.files) and not private_now(one.top).issubset(one.private)

    return {label for label, one in kept.items() if is_private(one)}


def described(label: str) -> str:
    """How to show a label to the user. That of a single file is its path."""
    kept = _read(label) if label.endswith(REACH_SUFFIX) else None
    return f"whatever a program read in {kept.top}" if kept else label


def _keep(top: Path, files: set[str], private: set[str]) -> str:
    """Named by what it holds, so that commands share one list until a file is added or removed."""
    data = json.dumps(_Kept(str(top), sorted(files), sorted(private))).encode()
    label = state_dir("reach") / f"{hashlib.sha256(data).hexdigest()[:32]}{REACH_SUFFIX}"
    if not label.exists():
        write_atomically(label, zlib.compress(data, level=1))
    return str(label)


def _read(label: str) -> _Kept | None:
    try:
        return _parsed(Path(label).read_bytes())
    except (OSError, ValueError, TypeError, zlib.error):
        return None


@lru_cache(maxsize=8)
def _parsed(packed: bytes) -> _Kept:
    return _Kept(*json.loads(zlib.decompress(packed)))
