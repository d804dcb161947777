"""Which files are private, decided from the files as they are now. What cannot be decided is private."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.files import version_of
from sbtui.core.text import well_formed
from sbtui.notes.formats import SUFFIXES
from sbtui.notes.private_patterns import FolderRules, Version, folder_rules, in_settings
from sbtui.notes.sources import list_sources
from sbtui.notes.walk import IGNORE_FILE, stamp_of
from sbtui.store.knowledge import knowledge, self_repairing

REACH_SUFFIX = ".reach"
"""Of a label that stands for many files: see `reach.py`."""
# A file written this recently can change again without its times changing.
SETTLING_NS = 50_000_000
SESSION_EXPORT = b'{"format":"secondbrain.session"'
_marks: dict[str, tuple[Version, bool]] = {}


def is_private(file: Path) -> bool:
    """Also true of a file that is gone or cannot be read, since it may have been private."""
    return bool(private_among([str(file)]))


def private_among(files: Iterable[str]) -> set[str]:
    check, files = _Check(), set(files)
    private = {file for file in files if check.is_private(file)}
    if reaches := [file for file in files - private if file.endswith(REACH_SUFFIX) and _is_in_state(file)]:
        from sbtui.notes.reach import private_reaches

        private |= private_reaches(reaches)
    return private


def _is_in_state(file: str) -> bool:
    return Path(file).parent.parts[-2:] == ("state", "reach")


def in_private_place(file: Path) -> bool:
    """Whether a file at this path is private whatever it says. It need not exist."""
    try:
        return _Check().in_private_place(str(file))
    except (OSError, ValueError):
        return True


def withheld_from(scope: Scope, files: Iterable[str]) -> set[str]:
    """Those of `files` that `scope` may not read."""
    if scope.private and not scope.is_members:
        return set()
    files = set(files)
    outside = scope.outside(files)
    return outside if scope.private else outside | private_among(files - outside)


def private_files() -> list[Path]:
    """The real path of each private file under the sources, hidden and ignored ones too."""
    check = _Check()
    found = {os.path.realpath(file) for file, _ in check.entries if not file.endswith("/") and check.is_private(file)}
    return sorted(Path(file) for file in found | set(check.unlisted) if os.path.lexists(file))


def pattern_warnings() -> list[str]:
    """A sentence for each `privacy.private` pattern that protects no file, as a mistyped one would."""
    check = _Check()
    warnings = []
    for pattern in check.patterns:
        if not pattern.startswith("!") and not any(
            in_settings(file, (pattern,), check.roots) for file in check.paths_to_try(pattern)
        ):
            warnings.append(
                f"privacy.private: “{pattern}” matches no file, so it protects nothing. Check its spelling."
            )
    return warnings


class _Check:
    """One look at the settings, the sources and each folder, shared by all the files that are asked about."""

    def __init__(self) -> None:
        self.patterns = tuple(load_settings().privacy.private)
        self.sources = list_sources()
        self.roots = tuple((source.name, os.path.join(source.folder, "")) for source in self.sources)  # noqa: PTH118
        self.unlisted: list[str] = []
        self._folders: dict[str, tuple[str, FolderRules]] = {}

    def is_private(self, file: str) -> bool:
        try:
            return self._decide(file if file.startswith("/") else str(Path(file).absolute()))
        except (OSError, ValueError):
            return True

    def in_private_place(self, real: str, end: str = "") -> bool:
        return any(self._matches(path, end) for path in self._names_of(real))

    def _decide(self, file: str) -> bool:
        folder, _, name = file.rpartition("/")
        real_folder, rules = self._folder(folder)
        status = os.lstat(file)
        real = f"{real_folder}/{name}"
        if stat.S_ISLNK(status.st_mode) or name in ("", ".", ".."):
            status, real = os.stat(file), os.path.realpath(file)  # noqa: PTH116
        end = "/" if stat.S_ISDIR(status.st_mode) else ""
        if rules.match(name + end):
            return True
        if (real != file or (not rules.in_source and self._links)) and self.in_private_place(real, end):
            return True
        if not stat.S_ISREG(status.st_mode):
            return False
        return self._is_marked(file, status) or (real != file and self._is_marked(real, status))

    def _is_marked(self, file: str, status: os.stat_result) -> bool:
        version = version_of(status)
        known = _marks.get(file)
        if known and known[0] == version:
            return known[1]
        settled = _settled(status)
        marked = _marked_in_index(file, status)
        if marked is None:
            marked = _marked_in_file(Path(file))
        if settled:
            _marks[file] = version, marked
        return marked

    def _names_of(self, real: str) -> Iterator[str]:
        """The real path, and if that is outside the sources, each path by which a link brings it into one."""
        yield real
        if not self._folder(real.rpartition("/")[0])[1].in_source:
            for link, target in self._links:
                if f"{real}/".startswith(f"{target}/"):
                    yield link + real[len(target) :]

    def _matches(self, path: str, end: str) -> bool:
        folder, _, name = path.rpartition("/")
        return self._folder(folder)[1].match(name + end)

    def _folder(self, folder: str) -> tuple[str, FolderRules]:
        if folder not in self._folders:
            tidy = os.path.normpath(folder).rstrip("/") if folder else ""
            ignores = self._folder(tidy.rpartition("/")[0])[1].ignores if tidy else ()
            try:
                status = os.stat(f"{tidy}/{IGNORE_FILE}")  # noqa: PTH116
                ignores += ((tidy, version_of(status) if _settled(status) else (time.time_ns(),)),)
            except (FileNotFoundError, NotADirectoryError):
                pass
            real = os.path.realpath(folder or "/").rstrip("/")
            self._folders[folder] = real, folder_rules(tidy, ignores, self.patterns, self.roots)
        return self._folders[folder]

    @cached_property
    def _links(self) -> list[tuple[str, str]]:
        return [(path.rstrip("/"), os.path.realpath(path)) for path, is_link in self.entries if is_link]

    @cached_property
    def entries(self) -> list[tuple[str, bool]]:
        """Everything under the sources but git's own files, and whether it is a link. A folder ends in `/`."""
        entries = [(str(source.path), False) for source in self.sources if source.path.is_file()]
        folders = [str(source.path) for source in self.sources if source.path.is_dir()]
        seen = set(folders)
        while folders:
            try:
                with os.scandir(folder := folders.pop()) as listing:
                    found = [entry for entry in listing if entry.name != ".git"]
            except OSError:
                self.unlisted.append(os.path.realpath(folder))
                continue
            for entry in found:
                is_link = entry.is_symlink()
                is_folder = os.path.isdir(entry.path) if is_link else entry.is_dir()  # noqa: PTH112
                entries.append((entry.path + "/" * is_folder, is_link))
                if is_folder and is_link:
                    # A link back to a folder that is being walked, or to one above it, would never end.
                    target = os.path.realpath(entry.path)
                    if any(Path(target).is_relative_to(root) or Path(root).is_relative_to(target) for root in seen):
                        continue
                    seen.add(target)
                if is_folder:
                    folders.append(entry.path)
        return entries

    def paths_to_try(self, pattern: str) -> Iterator[str]:
        yield from (path for path, _ in self.entries)
        if pattern.startswith(("/", "~")):
            from glob import iglob

            for path in iglob(os.path.expanduser(pattern)):  # noqa: PTH111, PTH207
                yield path.rstrip("/") + "/" * Path(path).is_dir()


def _settled(status: os.stat_result) -> bool:
    return abs(time.time_ns() - status.st_ctime_ns) > SETTLING_NS


@self_repairing
def _marked_in_index(file: str, status: os.stat_result) -> bool | None:
    """Reading and parsing is slow, so the index answers for a file that has not changed since. None for any other."""
    sql = "SELECT private FROM notes CROSS JOIN files USING (source, path) WHERE file = ? AND stamp = ?"
    rows = knowledge.rows(sql, file, stamp_of(status)) if file == well_formed(file) else []
    return bool(rows[0][0]) if rows else None


def _marked_in_file(file: Path) -> bool:
    from sbtui.notes.readers import marked_private

    if suffix := _format_of(file):
        try:
            return marked_private(file, suffix)
        except SbError:
            return True
    # An exported session holds its private turns too.
    with file.open("rb") as stream:
        return stream.read(len(SESSION_EXPORT)) == SESSION_EXPORT


def _format_of(file: Path) -> str:
    """The suffix to read `file` by, which an editor's backup such as `a.md~` or `a.md.bak` shares; or none."""
    suffixes = [f".{part}" for part in file.name.lower().rstrip("~#").split(".")[1:]]
    if known := [suffix for suffix in suffixes if suffix in SUFFIXES]:
        return known[-1]
    if file.suffix in (".yaml", ".yml"):
        return ""
    with file.open("rb") as stream:
        return ".txt" if b"---" in stream.read(10).replace(b"\0", b"") else ""
