"""Which paths `privacy.private` and the `.sbignore` files make private."""

import os
from functools import lru_cache
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.notes.formats import read_plain
from sbtui.notes.walk import IGNORE_FILE
from sbtui.policy.patterns import Patterns, folded

Version = tuple[int, ...]
Ignores = tuple[tuple[str, Version], ...]
"""Each folder on the way down that has a `.sbignore`, with that file's version."""
Roots = tuple[tuple[str, str], ...]
"""The name of each source, and its folder with a final `/`."""


class FolderRules:
    """The patterns that hold in one folder, and what they said of each name in it."""

    def __init__(
        self,
        folder: str,
        ignores: Ignores,
        patterns: tuple[str, ...],
        roots: Roots,
    ) -> None:
        self.ignores = ignores
        self.in_source = any(folded(f"{folder}/").startswith(folded(root)) for _, root in roots)
        self._folder, self._patterns, self._roots = folder, patterns, roots
        self._verdicts: dict[str, bool] = {}

    def match(self, name: str) -> bool:
        if name not in self._verdicts:
            path = f"{self._folder}/{name}"
            self._verdicts[name] = in_settings(path, self._patterns, self._roots) or any(
                _ignore_file(folder, version).match(path[len(folder) + 1 :]) for folder, version in self.ignores
            )
        return self._verdicts[name]


folder_rules = lru_cache(maxsize=8192)(FolderRules)
_compiled = lru_cache(maxsize=256)(Patterns)


@lru_cache(maxsize=256)
def _ignore_file(folder: str, version: Version) -> Patterns:
    try:
        lines = read_plain(Path(f"{folder}/{IGNORE_FILE}")).split("\n")
    except SbError:
        lines = ["*"]
    # If the folder has a namesake inside it, the name means that one, as it would to git.
    name = Path(folder).name
    return Patterns(lines) if Path(folder, name).exists() else Patterns(lines, name)


def in_settings(path: str, patterns: tuple[str, ...], roots: Roots) -> bool:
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
