"""Markdown as GitHub, Obsidian and Logseq write it."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from sbtui.notes.readers.document import HEADING_CHARS, Outline, numbered_matches, sections_of
from sbtui.notes.readers.frontmatter import read_properties
from sbtui.notes.readers.prose import org_blocks, plain, prose_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Heading = tuple[int, int, str]
"""Its line, level and text."""
STRETCH_CHARS = 200_000
# What may make code, an underlined heading, or a heading that does not start its line. Most notes have none of it.
_CODE_SIGNS = ("```", "~~~", "\t", "    ")
_UNUSUAL_HEADING = re.compile(r"\n(?: *[=-]+ *(?![^\n])|[- >*+.)\d]++#)")
_HEADING = re.compile(r"^(#{1,6}) (.*)", re.MULTILINE)
# Logseq nests bullets under a first block that has none. To CommonMark they would be indented code.
_BULLET_UNDER_HEADING = re.compile(r"^(?:#+ |[ \t]*[\w-]+:: ).*\n\t+- (?!\[.\])", re.MULTILINE)


@cache
def _parser(outliner: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).disable(["reference", "html_block"])
    return parser.disable(["code", "lheading"]) if outliner else parser


def read_markdown(text: str, in_graph: bool = False) -> Outline:
    """`in_graph` says that the note is where Logseq keeps its pages."""
    properties, body_start = read_properties(text)
    skipped = text.count("\n", 0, body_start)
    body = text[body_start:]
    note = Outline(text, properties=properties, body_line=skipped + 1, code=org_blocks(text))
    found = _simple_headings(body, skipped) if _is_simple(body) else _parse(note, body, in_graph)
    headings = [(line, level, html.unescape(plain(text[: HEADING_CHARS * 4]))) for line, level, text in found]
    if headings and ("%%" in body or "<!--" in body or note.code):
        shown = prose_of(note).split("\n")
        headings = [heading for heading in headings if shown[heading[0] - 1].strip()]
    headings = [heading for heading in headings if heading[2]]
    note.sections = sections_of(headings)
    note.title = _title(note, headings)
    return note


def _is_simple(body: str) -> bool:
    return not any(sign in body for sign in _CODE_SIGNS) and not _UNUSUAL_HEADING.search(f"\n{body}")


def _simple_headings(body: str, skipped: int) -> Iterator[Heading]:
    for line, heading in numbered_matches(_HEADING, body):
        text = f" {heading[2].rstrip(' ')}"
        unclosed = text.rstrip("#")
        yield line + skipped, len(heading[1]), (unclosed if unclosed.endswith(" ") else text).strip()


def _parse(note: Outline, body: str, in_graph: bool) -> Iterator[Heading]:
    """The headings. Code is marked in `note` on the way."""
    parser = _parser(in_graph or ("\n\t" in body and bool(_BULLET_UNDER_HEADING.search(body))))
    for token, inner, lines in _blocks(parser, body, note.body_line - 1):
        if token.type == "fence":
            note.code.append(lines)
        elif token.type == "code_block":
            note.indented_code.append(lines)
        # An empty bullet under a list item looks like an underline.
        elif token.type == "heading_open" and (token.markup[0] == "#" or token.level == 0):
            yield lines.start + 1, int(token.tag[1]), inner.content


def _blocks(parser: MarkdownIt, text: str, skipped: int) -> Iterator[tuple[Token, Token, range]]:
    """Each block, the token after it and its lines. Tokens are large, so a long note is parsed a stretch at a time."""
    start, size = 0, STRETCH_CHARS
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        stretch = text[start:end]
        tokens: list[Token] = []
        parser.block.parse(stretch, parser, {}, tokens)
        # The last outermost block or list item may go on past the stretch, so the next stretch starts with it.
        outermost = (token for token in reversed(tokens) if token.level == (token.type == "list_item_open"))
        restart = len(text) if end == len(text) else next((token.map[0] for token in outermost if token.map), 0)
        for token, following in pairwise([*tokens, *tokens[-1:]]):
            if token.map and token.map[0] < restart:
                yield token, following, range(token.map[0] + skipped, token.map[1] + skipped)
        if end == len(text):
            return
        start, skipped = end - len(stretch.split("\n", restart)[-1]), skipped + restart
        size = STRETCH_CHARS if restart else size * 2


def _title(note: Outline, headings: list[Heading]) -> str:
    """A top-level heading that comes first names the note, unless it is one of several chapters."""
    if not headings or headings[0][1] != 1 or any(level == 1 for _, level, _ in headings[1:]):
        return ""
    line, _, name = headings[0]
    return name if sum(bool(above.strip()) for above in note.lines[note.body_line - 1 : line - 1]) <= 2 else ""
