"""What a note says in its own voice, a paragraph or a list item at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sbtui.notes.readers.document import Outline
from sbtui.notes.readers.prose import prose_of, without_comments
from sbtui.notes.readers.tasks import DETAIL_LINE, TASK

LONGEST = 2000
_BULLET = re.compile(r"(?P<indent>[ \t]*)(?:[-*+]|\d{1,9}[.)])[ \t]+")
_NOT_PROSE = re.compile(r"[ \t]*(?:[|>]|(?:- )?#{1,6} |[-=*_]{3,}[ \t]*$|#\+|!\[|<[a-z/])")
_EMPTY = re.compile(r"(?:none|nothing|n/?a|tbd|todo|无|暂无)\b.{0,12}|no \w+(?: \w+){0,2}\W*|~~.*|\W*", re.IGNORECASE)


@dataclass
class Statement:
    line: int
    fragment: str
    heading: str
    """The nearest one above it."""
    text: str
    """On one line, without its bullet."""
    item: bool
    nested: bool


def statements_of(note: Outline) -> Iterator[Statement]:
    """Tasks, tables, quotations, code and comments are left out."""
    found: list[Statement] = []
    runs_on = False
    for line, prose in enumerate(prose_of(note).split("\n"), 1):
        if not prose.strip() or _NOT_PROSE.match(prose) or TASK.match(prose) or DETAIL_LINE.match(prose):
            runs_on = False
            continue
        bullet = _BULLET.match(prose)
        text = without_comments(note.lines[line - 1][bullet.end() if bullet else 0 :][:LONGEST]).strip()
        if runs_on and not bullet and not re.match(r"\*{0,2}[A-Z]\w+(?: \w+)?\*{0,2}:", text):
            found[-1].text = f"{found[-1].text} {text}"[:LONGEST]
        else:
            section = note.section_at(line)
            heading = section.heading.rpartition(" > ")[2]
            nested = bool(bullet and bullet["indent"])
            found.append(Statement(line, section.fragment, heading, text, bool(bullet), nested))
        runs_on = True
    return iter(found)


class Label:
    """A kind of statement that people mark in two ways: `Risk: …`, or a list under the heading `Risks`."""

    def __init__(self, words: str, inline: str, headings: str) -> None:
        self.words = words
        """A full-text query that finds them all."""
        inline = rf"[*_]{{0,2}}(?:{inline})[*_]{{0,2}}[:：](?!:)[*_]{{0,2}}"
        headings = rf"[\d\W_]{{0,8}}(?:{headings})[\W_]{{0,8}}"
        self._inline = re.compile(rf"[^\w\s]{{0,3}}? ?{inline}\s*", re.IGNORECASE)
        self._heading = re.compile(headings, re.IGNORECASE)
        self.hint = re.compile(rf"{inline}|(?:\A| > ){headings}\n", re.IGNORECASE)

    def read(self, statement: Statement) -> str:
        """What it says, without the label; empty if it is not of this kind, or says `none`."""
        if label := self._inline.match(statement.text):
            text = statement.text[label.end() :]
        elif statement.item and not statement.nested and self._heading.fullmatch(statement.heading):
            text = statement.text
        else:
            return ""
        return "" if _EMPTY.fullmatch(text) else text


RISK = Label(
    "risk OR blocker OR 风险",
    "risks?|blockers?|风险",
    "(?:open |key |known |main )?(?:risks?|blockers?)(?: (?:and|&) \\w+)?|风险",
)
