"""The lines of a file that match a pattern. Most files are ruled out by their bytes, before any is decoded."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event

from sbtui.core.errors import SbError
from sbtui.notes import readers
from sbtui.notes.formats import read_plain
from sbtui.notes.sources import source_of
from sbtui.tools.files.text import NOT_EDITABLE

MATCH_TIMEOUT_S = 2
# A larger file is left to the readers, which know the size limits.
QUICK_BYTES = 256 * 1024
SHORTEST_CLUE = 2
_EXTRACTED = tuple(readers.EXTRACTED)
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_PIECE = re.compile(
    r"(?:(?P<letter>[\w \"'`~!@#%&=:;,<>/-])|\\(?P<sign>[^\w\s])|\\[bBdDsSwW]|\[\^?[^\[\]\\^][^\[\]\\]*\]|[.^$]"
    r"|\((?:\?:)?(?![?*])(?:[^()\[\\]|\\.)*\)|[^\x00-\x7f])(?P<repeat>[*+?]+|\{[\d,]+\}[+?]?)?|(?P<bar>\|)",
    re.ASCII,
)


def is_raw(file: Path, asked: bool = False) -> bool:
    """Whether to show a page's markup, not the text taken out of it. Outside the notes, HTML is code."""
    return file.suffix.lower() in readers.EXTRACTED - NOT_EDITABLE and (asked or not source_of(file))


def text_of(file: Path, raw: bool) -> str:
    return read_plain(file) if raw else readers.read_text(file)


def clues_of(pattern: str) -> list[str]:
    """ASCII texts of which every match holds at least one; none if the pattern is not simple enough to tell."""
    branches, position = [[""]], 0
    while position < len(pattern):
        if not (piece := _PIECE.match(pattern, position)):
            return []
        position, literal = piece.end(), piece["letter"] or piece["sign"]
        if piece["bar"]:
            branches.append([""])
        elif literal and literal.isascii() and not piece["repeat"]:
            branches[-1][-1] += literal
        else:
            branches[-1].append("")
    clues = [max(runs, key=len) for runs in branches]
    return clues if min(map(len, clues)) >= SHORTEST_CLUE else []


class Matcher:
    """Case counts only if the pattern has a capital."""

    def __init__(self, pattern: str) -> None:
        import regex

        letters = re.sub(r"\\[pP]\{\w*\}|\\.", "", pattern)
        self._any_case = letters == letters.lower()
        try:
            self._search = regex.compile(pattern, regex.M | (regex.I if self._any_case else 0)).search
        except (regex.error, RecursionError) as error:
            raise SbError(f"The pattern is not a valid regular expression: {error}.") from None
        self._clues = [clue.encode() for clue in clues_of(pattern)]

    def candidates(self, folder: str, names: list[str], stop: Event) -> list[str]:
        """The files in `folder` that may match."""
        found = []
        for name in names:
            if stop.is_set():
                break
            file = f"{folder}/{name}"
            try:
                descriptor = os.open(file, os.O_RDONLY | os.O_NONBLOCK)
                try:
                    data = os.read(descriptor, QUICK_BYTES)
                finally:
                    os.close(descriptor)
            except OSError:
                continue
            if name.lower().endswith(_EXTRACTED) or data.startswith(_WIDE) or self._may_match(data):
                found.append(file)
        return found

    def _may_match(self, data: bytes) -> bool:
        if len(data) == QUICK_BYTES:
            return data.count(0, 0, 8000) < 100
        if not self._clues:
            with suppress(UnicodeError, TimeoutError):
                return b"\r" in data or bool(self._search(data.decode("utf-8-sig"), timeout=MATCH_TIMEOUT_S))
            return data.count(0, 0, 8000) < 100
        return any(map((data.lower() if self._any_case else data).__contains__, self._clues))

    def lines(self, file: str) -> Iterator[tuple[int, str, int]]:
        """Each matching line's number, its text, and where in it the match starts."""
        try:
            text = text_of(Path(file), is_raw(Path(file))).removesuffix("\n")
        except SbError:
            return
        number, position = 1, 0
        try:
            while position < len(text) and (found := self._search(text, position, timeout=MATCH_TIMEOUT_S)):
                start = text.rfind("\n", 0, found.start()) + 1
                end = text.find("\n", found.start()) + 1 or len(text) + 1
                number += text.count("\n", position, start)
                # A match that runs over a line's end does not count.
                if within := self._search(line := text[start : end - 1], timeout=MATCH_TIMEOUT_S):
                    yield number, line, within.start()
                number, position = number + 1, end
        except TimeoutError:
            raise SbError("The pattern takes too long to match. Make it simpler.") from None
