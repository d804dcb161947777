"""Finds the notes of a source. It touches only the file system, so it can be left behind in a thread if that hangs."""

import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.files import version_of
from sbtui.core.home import home_dir
from sbtui.notes.formats import SUFFIXES, read_plain
from sbtui.notes.sources import Source
from sbtui.notes.vaults import obsidian_settings
from sbtui.policy.patterns import Patterns

IGNORE_FILE = ".sbignore"
TOOL_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages", "__MACOSX", "$RECYCLE.BIN", "@eaDir"})
LOGSEQ_FOLDERS = ("/logseq/bak", "/logseq/version-files")
_SUFFIXES = tuple(SUFFIXES)

Entries = dict[str, os.DirEntry[str]]
Rule = Callable[[str], bool]
"""Takes a note's path, or a folder's with a final slash. True leaves it out."""


@dataclass
class Walk:
    source: Source
    others: frozenset[str] = frozenset()
    """Absolute paths that belong to other sources."""
    stamps: dict[str, int] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    ignored: int = 0
    failure: str = ""
    """Why the source as a whole could not be read."""
    done: bool = False
    silent_s: float = 0
    """Raised by whoever waits for the walk, and put back each time the file system answers."""

    def run(self) -> None:
        source = self.source
        try:
            if source.path == source.folder:
                self._folders()
            else:
                self.stamps[f"{source.name}/{source.path.name}"] = stamp_of(source.path.stat())
        except (FileNotFoundError, NotADirectoryError):
            self.failure = "is missing"
        except OSError as error:
            self.failure = f"cannot be read ({(error.strerror or '').lower()})"
        self.done = True

    def _folders(self) -> None:
        apart: dict[str, set[str]] = {}
        for other in (*self.others, str(home_dir()), f"{home_dir()}/state"):
            parent, name = os.path.split(other)
            apart.setdefault(parent, set()).add(name)
        waiting = [(str(self.source.folder), self.source.name, _obsidian_rules(self.source))]
        while waiting:
            folder, path, rules = waiting.pop()
            try:
                with _listed(folder) as entries:
                    if "pyvenv.cfg" in entries and path != self.source.name:
                        continue
                    if IGNORE_FILE in entries:
                        rules = [*_ignore_rules(Path(folder), path), *rules]
                    for name in apart.get(folder, ()):
                        entries.pop(name, None)
                    inner = self._take(entries, folder, path, rules)
                    waiting += [(f"{folder.rstrip('/')}/{name}", f"{path}/{name}", rules) for name in inner]
            except OSError as error:
                if path == self.source.name:
                    raise
                self._problem(path, error)

    def _take(self, entries: Entries, folder: str, path: str, rules: list[Rule]) -> list[str]:
        """Stamps a folder's notes, and names the folders in it. This loop runs for every file before every search."""
        inner, stamps, prefix = [], self.stamps, f"{path}/"
        for name, entry in entries.items():
            if name[0] == ".":
                continue
            self.silent_s = 0
            inside = prefix + name
            is_note = (name[-3:] == ".md" or name.lower().endswith(_SUFFIXES)) and name[:2] != "~$"
            if entry.is_symlink():
                if not (self._ignores(rules, inside) or self._ignores(rules, f"{inside}/")):
                    self._link(Path(folder, name), inside, is_note)
            elif entry.is_dir():
                if not _is_tool_folder(name, inside) and not self._ignores(rules, f"{inside}/"):
                    inner.append(name)
            elif not is_note or (rules and self._ignores(rules, inside)):
                continue
            elif not inside.isascii() and inside != _printable(inside):
                self._problem(inside, "its name is not valid UTF-8. Rename it.")
            else:
                try:
                    stamps[inside] = hash(version_of(entry.stat()))  # `stamp_of`, less one call
                except OSError as error:
                    self._problem(inside, error)
        return inner

    def _link(self, link: Path, path: str, is_note: bool) -> None:
        """Links are not followed: one in a shared vault could otherwise put any file of the user's into answers."""
        try:
            target = Path(os.path.realpath(link, strict=True))
        except OSError:
            self._problem(path, "it is a link that loops or leads nowhere.")
            return
        elsewhere = (*self.others, f"{home_dir()}/state")
        if not (is_note or target.is_dir()) or any(target.is_relative_to(other) for other in elsewhere):
            return
        if link.is_relative_to(target):
            self._problem(path, "it is a link that loops back to a folder above it.")
        elif target.is_relative_to(self.source.folder):
            self._problem(path, "it is a link to another part of the same source.")
        else:
            command = shlex.join(["sb", "ingest", str(target)])
            self._problem(path, f"it is a link that leaves the source. To index it, run `{command}`.")

    def _ignores(self, rules: list[Rule], path: str) -> bool:
        ignored = _excluded(rules, path)
        self.ignored += ignored
        return ignored

    def _problem(self, path: str, why: str | OSError) -> None:
        if isinstance(why, FileNotFoundError):
            return  # deleted while it was being listed
        reason = why if isinstance(why, str) else f"it cannot be read ({(why.strerror or '').lower()})."
        self.problems[_printable(path)] = _printable(reason)


@contextmanager
def _listed(folder: str) -> Iterator[Entries]:
    """Through a descriptor, so that the kernel does not look up the whole path again for each file."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        with os.scandir(descriptor) as scan:
            yield {entry.name: entry for entry in scan}
    finally:
        os.close(descriptor)


def stamp_of(status: os.stat_result) -> int:
    return hash(version_of(status))


def why_left_out(source: Source, file: Path) -> str:
    """Why a walk of `source` passes over `file`, a file or folder inside it; empty if it does not."""
    if source.path != source.folder:
        return ""
    rules, folder, path = _obsidian_rules(source), source.folder, source.name
    for name in file.relative_to(source.folder).parts:
        rules = [*_ignore_rules(folder, path), *rules]
        folder, path = folder / name, f"{path}/{name}"
        if name.startswith((".", "~$")):
            return f"{name} is hidden"
        if folder.is_dir() and (
            _is_tool_folder(name, path) or folder == home_dir() or (folder / "pyvenv.cfg").exists()
        ):
            return f"{name} is a tool's folder"
        if _excluded(rules, f"{path}/" if folder.is_dir() else path):
            return "it is excluded by .sbignore or by Obsidian's Excluded files"
    return "" if file.is_dir() or file.suffix.lower() in SUFFIXES else "it is not a kind of file that sb reads"


def _is_tool_folder(name: str, path: str) -> bool:
    return name in TOOL_FOLDERS or path.endswith(LOGSEQ_FOLDERS)


def _printable(path: str) -> str:
    return path.encode(errors="backslashreplace").decode()


def _excluded(rules: list[Rule], path: str) -> bool:
    return any(rule(path) for rule in rules)


def _ignore_rules(folder: Path, path: str) -> list[Rule]:
    try:
        lines = read_plain(folder / IGNORE_FILE).split("\n")
    except SbError:
        return []
    matches = _matcher(tuple(lines), folder.name)
    return [lambda inside: matches(inside[len(path) + 1 :])]


@lru_cache(maxsize=256)
def _matcher(lines: tuple[str, ...], folder_name: str) -> Callable[[str], bool]:
    """It remembers its answers: trying the patterns on a path takes several times as long as a stat."""
    return cache(Patterns(lines, folder_name).match)


def _obsidian_rules(source: Source) -> list[Rule]:
    """Obsidian's Excluded files: each is the start of a path, or a /regular expression/."""
    filters = obsidian_settings(source.folder, "app.json").get("userIgnoreFilters")
    patterns = []
    for text in filters if isinstance(filters, list) else ():
        if text and isinstance(text, str):
            is_regex = len(text) > 2 and text[0] == text[-1] == "/"
            with suppress(re.error):
                patterns.append(re.compile(text[1:-1] if is_regex else f"^{re.escape(text)}", re.IGNORECASE))
    return [partial(_found_inside, pattern) for pattern in patterns]


def _found_inside(pattern: re.Pattern[str], path: str) -> bool:
    return bool(pattern.search(path.partition("/")[2]))
