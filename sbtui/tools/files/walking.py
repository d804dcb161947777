"""A quick walk over the files that a person would search: not hidden, not a tool's, not ignored by git.

Paths are plain strings here, because making a `Path` costs more than listing a file.
"""

import fnmatch
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event

from sbtui.core.errors import SbError
from sbtui.core.home import home_dir
from sbtui.notes.readers import read_text
from sbtui.notes.walk import LOGSEQ_FOLDERS, TOOL_FOLDERS

_WILDCARD = re.compile(r"[*?\[\\]")


class Globs:
    """Gitignore patterns that hold under `folder`. Asking pathspec is slow, so most names are cleared without it."""

    def __init__(self, lines: Iterable[str], folder: str) -> None:
        from pathspec import GitIgnoreSpec

        self._start = len(folder.rstrip("/")) + 1
        valid, prefixes, suffixes, others = [], [], [], []
        self._names = set[str]()
        for line in lines:
            # As in git, a pattern that is not valid matches nothing.
            with suppress(ValueError, re.error):
                GitIgnoreSpec.from_lines([line], backend="simple")
                valid.append(line)
        for line in valid:
            if not (pattern := line.strip().removeprefix("!").rstrip("/")) or line.startswith("#"):
                continue
            name = pattern.rpartition("/")[2]
            if "/" in pattern and (prefix := _WILDCARD.split(pattern.lstrip("/"))[0]):
                prefixes.append(f"{folder.rstrip('/')}/{prefix}")
            elif not _WILDCARD.search(name):
                self._names.add(name)
            elif "\\" in name or "[^" in name or not _WILDCARD.search(name.lstrip("*")):
                suffixes.append(re.split(r"[*?\]\\]", name)[-1])
            else:
                others.append(fnmatch.translate(name))
        self._spec = GitIgnoreSpec.from_lines(valid, backend="simple")
        self._prefixes, self._suffixes = tuple(prefixes), tuple(suffixes)
        self._other = re.compile("|".join(others) or "(?!)").match

    def verdicts(self, folder: str, names: Iterable[str], end: str = "") -> dict[str, bool]:
        """For each of the names in `folder` that a pattern speaks of: True if it matches, False if it is excepted."""
        inside, exact, suffixes, other = f"{folder}/", self._names, self._suffixes, self._other
        if not inside.startswith(self._prefixes):
            starts = tuple(prefix[len(inside) :] for prefix in self._prefixes if prefix.startswith(inside))
            names = [n for n in names if n in exact or n.endswith(suffixes) or n.startswith(starts) or other(n)]
        checked = ((name, self._spec.check_file((inside + name)[self._start :] + end).include) for name in names)
        return {name: verdict for name, verdict in checked if verdict is not None}


def folders_under(
    top: Path, ignoring: bool = True, apart: Iterable[Path] = (), stop: Event | None = None
) -> Iterator[tuple[str, list[str]]]:
    """Each folder with the names of its files, in order. Links are not followed. `ignoring` honours .gitignore."""
    if not top.is_dir():
        yield str(top.parent).rstrip("/"), [top.name] if top.is_file() else []
        return
    left_out = {str(home_dir()), *map(str, apart)}
    holders = {path.rpartition("/")[0] for path in left_out}
    waiting = [(str(top).rstrip("/"), _rules_above(top) if ignoring else [])]
    while waiting and not (stop and stop.is_set()):
        folder, rules = waiting.pop()
        files, folders, hidden = _listing(folder)
        if "pyvenv.cfg" in files and folder != str(top):
            continue
        if folder in holders:
            files = [name for name in files if f"{folder}/{name}" not in left_out]
        if ignoring and hidden:
            rules = [*([] if ".git" in hidden else rules), *_rules_of(folder, hidden)]
        yield folder, _kept(rules, folder, files)
        for name in reversed(_kept(rules, folder, folders, "/")):
            path = f"{folder}/{name}"
            if name not in TOOL_FOLDERS and path not in left_out and not path.endswith(LOGSEQ_FOLDERS):
                waiting.append((path, rules))


def files_under(tops: Iterable[Path], ignoring: bool = True) -> Iterator[str]:
    return (f"{folder}/{name}" for top in tops for folder, names in folders_under(top, ignoring) for name in names)


def _listing(folder: str) -> tuple[list[str], list[str], list[str]]:
    files, folders, hidden = [], [], []
    with suppress(OSError), os.scandir(folder or "/") as entries:
        for entry in entries:
            if (name := entry.name)[0] == ".":
                hidden.append(name)
            elif entry.is_file(follow_symlinks=False):
                files.append(name)
            elif entry.is_dir(follow_symlinks=False):
                folders.append(name)
    return sorted(files), sorted(folders), hidden


def _kept(rules: list[Globs], folder: str, names: list[str], end: str = "") -> list[str]:
    ignored: dict[str, bool] = {}
    for globs in rules if names else ():
        ignored |= globs.verdicts(folder, names, end)
    return [name for name in names if not ignored.get(name)] if ignored else names


def _rules_of(folder: str, present: Iterable[str] = (".git", ".gitignore")) -> list[Globs]:
    rules = []
    for name in (".git/info/exclude", ".gitignore"):
        if name.partition("/")[0] in present:
            with suppress(SbError):
                rules.append(Globs(read_text(Path(f"{folder}/{name}")).split("\n"), folder))
    return rules


def _rules_above(top: Path) -> list[Globs]:
    """Those of the repository that `top` is in. If they ignore `top` itself, asking for it overrules them."""
    repository = next((folder for folder in (top, *top.parents) if os.path.lexists(folder / ".git")), top)
    rules: list[Globs] = []
    folder = str(repository).rstrip("/")
    for name in top.relative_to(repository).parts:
        rules += _rules_of(folder)
        if not _kept(rules, folder, [name], "/"):
            return []
        folder += f"/{name}"
    return rules
