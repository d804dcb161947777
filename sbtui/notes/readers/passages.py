"""Cuts a note into the passages that are searched and cited."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sbtui.notes.readers.document import Outline
from sbtui.notes.readers.parsed import ParsedPassage, Section

PASSAGE_WORDS = 150
# Size goes by bytes, which also suits scripts that put no spaces between words.
BYTES_PER_WORD = 7
# Where to cut, best first: a paragraph, a list item, a nested one or a table row, a sentence, a line, a word.
_BOUNDARIES = [
    re.compile(pattern)
    for pattern in (
        r"\n[ \t]*\n",
        r"\n(?=[-*+] |\d+[.)] )",
        r"\n(?=[ \t>]*(?:[-*+] |\d+[.)] |\|))",
        r"[.!?。！？]\n",
        r"[.!?] (?![a-z0-9])|[。！？]",
        r"[.!?;] ",
        r"\n",
        r" ",
    )
]


def passages_of(note: Outline) -> list[ParsedPassage]:
    passages: list[ParsedPassage] = []
    for (section, lines), (following, _) in pairwise([*note.spans(), (Section(0, "", ""), [])]):
        # A heading with nothing under it but a subheading lives on in that one's trail.
        if following.heading.startswith(f"{section.heading} > ") and not "".join(lines[1:]).strip("=- \t"):
            continue
        passages += _cut(section, "\n".join(lines))
    if not passages and any(note.properties.values()):
        # The frontmatter is all there is to cite.
        passages += _cut(Section(1, "", ""), note.text)
    return passages


def _cut(section: Section, text: str) -> Iterator[ParsedPassage]:
    """Pieces of about equal size, so that none is a stub."""
    if not text:
        return
    full = PASSAGE_WORDS * BYTES_PER_WORD * len(text) // len(text.encode())
    line, start = section.line, 0
    while left := len(text) - start:
        pieces = -(-left // full)
        end = len(text) if pieces == 1 else _boundary(text, start, left // pieces)
        piece = text[start:end]
        if words := piece.strip():
            lead = piece[: piece.index(words[0])]
            first = line + lead.count("\n")
            indent = lead.rpartition("\n")[2] if "\n" in words else ""
            yield ParsedPassage(section.heading, section.fragment, first, first + words.count("\n"), indent + words)
        line += piece.count("\n")
        start = end


def _boundary(text: str, start: int, size: int) -> int:
    """The best place to cut near `start + size`."""
    aim = start + size
    for pattern in _BOUNDARIES:
        if ends := [match.end() for match in pattern.finditer(text, start + size // 2, aim + size // 3)]:
            return min(ends, key=lambda end: abs(end - aim))
    return aim
