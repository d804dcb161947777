"""Gitignore patterns over the paths of notes."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from re import error as RegexError


def folded(path: str) -> str:
    """On macOS, names that differ only in case or in how an accent is stored open the same file."""
    return unicodedata.normalize("NFC", path).lower()


class Patterns:
    """Matches paths inside a folder called `name`. A pattern may start with that name or leave it out."""

    def __init__(self, lines: Iterable[str], name: str = "") -> None:
        from pathspec import GitIgnoreSpec

        patterns = []
        for line in map(folded, lines):
            for form in _forms(line, folded(name)):
                # As in git, a pattern that is not valid matches nothing.
                with suppress(ValueError, RegexError):
                    patterns += GitIgnoreSpec.from_lines([form], backend="simple").patterns
        self._spec = GitIgnoreSpec(patterns, backend="simple")

    def match(self, inside: str) -> bool:
        """The path of a folder ends in `/`. As in git, nothing comes back out of a folder that matches."""
        path = folded(inside)
        folders = (path[: index + 1] for index, sign in enumerate(path[:-1]) if sign == "/")
        return self._spec.match_file(path) or any(map(self._spec.match_file, folders))


def _forms(line: str, name: str) -> list[str]:
    negation = "!" if line.startswith("!") else ""
    pattern = line.removeprefix("!").strip()
    if pattern.startswith("./"):
        pattern = pattern[1:]
    forms = [line, negation + pattern]
    head, _, rest = pattern.lstrip("/").partition("/")
    if name and (head == name or (rest and head != "**" and fnmatchcase(name, head))):
        forms.append(f"{negation}/{rest or '*'}")
    return list(dict.fromkeys(forms))
