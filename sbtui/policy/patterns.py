"""Gitignore patterns over the paths of notes."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from re import error as RegexError


def folded(path: str) -> str:
    """On macOS, names that differ only in case or in how an accent is stored open the same file."""
    return unicodedata.normalize("NFC", path).lower()


class Patterns:
    """Matches paths inside a folder. A pattern may start with one of `names`, which stand for the folder itself."""

    def __init__(self, lines: Iterable[str], *names: str) -> None:
        from pathspec import GitIgnoreSpec

        valid = []
        for line in map(folded, lines):
            for form in _forms(line, set(map(folded, names))):
                # As in git, a pattern that is not valid matches nothing.
                with suppress(ValueError, RegexError):
                    GitIgnoreSpec.from_lines([form], backend="simple")
                    valid.append(form)
        self._spec = GitIgnoreSpec.from_lines(valid, backend="simple")

    def match(self, inside: str) -> bool:
        """The path of a folder ends in `/`. As in git, nothing comes back out of a folder that matches."""
        path = folded(inside)
        folders = (path[: index + 1] for index, sign in enumerate(path[:-1]) if sign == "/")
        return self._spec.match_file(path) or any(map(self._spec.match_file, folders))


def _forms(line: str, names: set[str]) -> list[str]:
    negation = "!" if line.startswith("!") else ""
    pattern = line.removeprefix("!").strip()
    if pattern.startswith("./"):
        pattern = pattern[1:]
    forms = [line, negation + pattern]
    head, _, rest = pattern.lstrip("/").partition("/")
    if head in names and (rest or head != "*"):
        forms.append(f"{negation}/{rest or '*'}")
    return list(dict.fromkeys(forms))
