"""The one shape that every format is read into."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from sbtui.notes.readers.parsed import Properties, Section

HEADING_CHARS = 300
_TOP = Section(1, "", "")


@dataclass
class Outline:
    """A file's text, with "\\n" for newlines, and its structure."""

    text: str
    title: str = ""
    properties: Properties = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)
    body_line: int = 1
    """The first line after the frontmatter."""
    code: list[range] = field(default_factory=list)
    """Indexes into `lines`."""
    indented_code: list[range] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def section_at(self, line: int) -> Section:
        index = bisect_right(self.sections, line, key=lambda section: section.line)
        return self.sections[index - 1] if index else _TOP

    def fragment_at(self, line: int) -> str:
        return self.section_at(line).fragment

    def spans(self) -> Iterator[tuple[Section, list[str]]]:
        """Each section of the body with its lines, from the text before the first heading on."""
        sections = [Section(self.body_line, "", ""), *self.sections]
        ends = [*(section.line for section in self.sections), len(self.lines) + 1]
        for section, end in zip(sections, ends, strict=True):
            yield section, self.lines[section.line - 1 : end - 1]


def slug(heading: str) -> str:
    """As GitHub makes it: letters, digits, marks, `_` and `-` stay, and each space becomes a hyphen."""
    return re.sub(r"[^\w-]", _mark_only, heading.lower().replace(" ", "-"))


def _mark_only(match: re.Match[str]) -> str:
    return match[0] if unicodedata.category(match[0])[0] == "M" else ""


def sections_of(headings: Iterable[tuple[int, int, str]]) -> list[Section]:
    """The sections that `(line, level, text)` headings open."""
    sections = []
    trail: list[tuple[int, str]] = []
    repeats: dict[str, int] = {}
    for line, level, text in headings:
        trail = [*(above for above in trail if above[0] < level), (level, text[:HEADING_CHARS])]
        fragment = base = slug(text[:HEADING_CHARS])
        while fragment in repeats:
            repeats[base] += 1
            fragment = f"{base}-{repeats[base]}"
        repeats[fragment] = 0
        sections.append(Section(line, " > ".join(name for _, name in trail), fragment))
    return sections


def numbered_matches(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match with the line it starts on."""
    line, counted_to = 1, 0
    for match in pattern.finditer(text):
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        yield line, match
