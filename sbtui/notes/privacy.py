"""Which files are private, decided from the files as they are now. What cannot be decided is private."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.files import version_of
from sbtui.notes import readers
from sbtui.notes.sources import list_sources
from sbtui.notes.walk import stamp_of
from sbtui.policy.patterns import Patterns, folded
from sbtui.store.knowledge import knowledge, self_repairing

IGNORE_FILE = ".sbignore"
REACH_SUFFIX = ".reach"
"""Of a label that stands for many files: see `reach.py`."""
# A file written this recently can change again without its times changing.
SETTLING_NS = 50_000_000
SESSION_EXPORT = b'{"format":"secondbrain.session"'
Version = tuple[int, ...]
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
            _in_settings(file, (pattern,), check.roots) for file in check.paths_to_try(pattern)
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
        self._folders: dict[str, tuple[str, _FolderRules]] = {}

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
        if (real != file or not rules.in_source) and self.in_private_place(real, end):
            return True
        if not stat.S_ISREG(status.st_mode):
            return False
        return self._is_marked(file, status) or (real != file and self._is_marked(real, status))

    def _is_marked(self, file: str, status: os.stat_result) -> bool:
        version = version_of(status)
        known = _marks.get(file)
        if known and known[0] == version:
            return known[1]
        suffix = _format_of(Path(file))
        if suffix in readers.DOCUMENTS and (file, stamp_of(status)) in self._indexed_documents:
            return self._indexed_documents[file, stamp_of(status)]
        settled = _settled(status)
        try:
            marked = readers.marked_private(Path(file), suffix) if suffix else _is_session_export(file)
        except SbError:
            marked = True
        if settled:
            _marks[file] = version, marked
        return marked

    @cached_property
    def _indexed_documents(self) -> dict[tuple[str, int], bool]:
        """Taking the text out of a document is slow, so the index answers for one that has not changed since."""
        sql = "SELECT file, stamp, private FROM notes JOIN files USING (source, path) WHERE path NOT LIKE '%.md'"
        return {(file, stamp): bool(private) for file, stamp, private in self_repairing(knowledge.rows)(sql)}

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

    def _folder(self, folder: str) -> tuple[str, "_FolderRules"]:
        if folder not in self._folders:
            tidy = os.path.normpath(folder).rstrip("/") if folder else ""
            ignores = self._folder(tidy.rpartition("/")[0])[1].ignores if tidy else ()
            try:
                status = os.stat(f"{tidy}/{IGNORE_FILE}")  # noqa: PTH116
                ignores += ((tidy, version_of(status) if _settled(status) else (time.time_ns(),)),)
            except (FileNotFoundError, NotADirectoryError):
                pass
            real = os.path.realpath(folder or "/").rstrip("/")
            self._folders[folder] = real, _folder_rules(tidy, ignores, self.patterns, self.roots)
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


class _FolderRules:
    """The patterns that hold in one folder, and what they said of each name in it."""

    def __init__(
        self,
        folder: str,
        ignores: tuple[tuple[str, Version], ...],
        patterns: tuple[str, ...],
        roots: tuple[tuple[str, str], ...],
    ) -> None:
        self.ignores = ignores
        self.in_source = any(folded(f"{folder}/").startswith(folded(root)) for _, root in roots)
        self._folder, self._patterns, self._roots = folder, patterns, roots
        self._verdicts: dict[str, bool] = {}

    def match(self, name: str) -> bool:
        if name not in self._verdicts:
            path = f"{self._folder}/{name}"
            self._verdicts[name] = _in_settings(path, self._patterns, self._roots) or any(
                _ignore_file(folder, version).match(path[len(folder) + 1 :]) for folder, version in self.ignores
            )
        return self._verdicts[name]


_folder_rules = lru_cache(maxsize=8192)(_FolderRules)
_compiled = lru_cache(maxsize=256)(Patterns)


@lru_cache(maxsize=256)
def _ignore_file(folder: str, version: Version) -> Patterns:
    try:
        lines = readers.read_text(Path(f"{folder}/{IGNORE_FILE}")).split("\n")
    except SbError:
        lines = ["*"]
    # If the folder has a namesake inside it, the name means that one, as it would to git.
    name = Path(folder).name
    return Patterns(lines) if Path(folder, name).exists() else Patterns(lines, name)


def _in_settings(path: str, patterns: tuple[str, ...], roots: tuple[tuple[str, str], ...]) -> bool:
    """Inside a source, patterns hold from its folder. Those that start with `/` or `~` also hold from the root."""
    if not patterns:
        return False
    path = folded(path)
    inside = [(name, root, path[len(folded(root)) :]) for name, root in roots if path.startswith(folded(root))]
    return _from_root(patterns, only_absolute=bool(inside)).match(path[1:]) or any(
        _compiled(patterns, name, Path(root).name, "*").match(rest) for name, root, rest in inside
    )


@lru_cache(maxsize=256)
def _from_root(patterns: tuple[str, ...], only_absolute: bool) -> Patterns:
    lines = []
    for pattern in patterns:
        negation, path = "!" * pattern.startswith("!"), os.path.expanduser(pattern.removeprefix("!"))  # noqa: PTH111
        if path.startswith("/"):
            lines += [negation + path, negation + os.path.realpath(path)]
        elif not only_absolute:
            lines.append(pattern)
    return Patterns(lines)


def _settled(status: os.stat_result) -> bool:
    return abs(time.time_ns() - status.st_ctime_ns) > SETTLING_NS


def _is_session_export(file: str) -> bool:
    """An exported session holds its private turns too."""
    with Path(file).open("rb") as stream:
        return stream.read(len(SESSION_EXPORT)) == SESSION_EXPORT


def _format_of(file: Path) -> str:
    """The suffix to read `file` by, which an editor's backup such as `a.md~` or `a.md.bak` shares; or none."""
    suffixes = [f".{part}" for part in file.name.lower().rstrip("~#").split(".")[1:]]
    if known := [suffix for suffix in suffixes if suffix in readers.SUFFIXES]:
        return known[-1]
    if file.suffix in (".yaml", ".yml"):
        return ""
    with file.open("rb") as stream:
        return ".txt" if b"---" in stream.read(10).replace(b"\0", b"") else ""
