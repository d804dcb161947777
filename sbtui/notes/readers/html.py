"""HTML as the text a reader would see, a block to a line, with headings, lists and links in Markdown's signs."""

import re

from lxml import etree

from sbtui.core.errors import SbError
from sbtui.notes.readers.document import Outline, sections_of
from sbtui.notes.readers.parsed import Properties

_HIDDEN = {"head", "script", "style", "template", "noscript", "svg", "nav", "iframe", "select"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LINES = {"br", "div", "li", "tr", "dt", "dd", "caption", "figcaption", "summary"}
_PARAGRAPHS = {"p", "pre", "blockquote", "table", "dl", "hr", "section", "article", "header", "footer", *_HEADINGS}
_CELLS = {"td", "th"}
_META = {"keywords": "tags", "tags": "tags", "date": "date", "author": "author", "private": "private"}


class _Page:
    """Takes the parser's events. No tree is built, so neither depth nor size is a danger."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.headings: list[tuple[int, int, str]] = []
        self.code: list[range] = []
        self.properties: Properties = {}
        self.title = ""
        self._words: list[str] = []
        self._prefix = ""
        self._hidden = self._lists = self._cells = self._pre = 0
        self._in_title = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "meta" and (key := _META.get(attributes.get("name", "").lower())):
            self.properties.setdefault(key, []).append(attributes.get("content", ""))
        self._in_title = tag == "title" and not self.title
        self._hidden += tag in _HIDDEN
        if self._hidden:
            return
        self._break(tag)
        self._lists += tag in ("ul", "ol")
        self._cells += tag in _CELLS
        self._pre += tag == "pre"
        if tag == "li" and not self._cells:
            self._prefix = "  " * min(self._lists - 1, 10) + "- "
        elif tag == "input" and attributes.get("type") == "checkbox":
            self._prefix = self._prefix or "- "
            self._words.append("[x] " if "checked" in attributes else "[ ] ")
        elif tag in _CELLS and any(word.strip() for word in self._words[-50:]):
            self._words.append(" | ")

    def end(self, tag: str) -> None:
        self._in_title = False
        if self._hidden:
            self._hidden -= tag in _HIDDEN
            return
        if tag in _HEADINGS and not self._cells and (name := " ".join("".join(self._words).split())):
            self.headings.append((len(self.lines) + 1, _HEADINGS[tag], name))
            self._prefix = "#" * _HEADINGS[tag] + " "
        self._lists -= tag in ("ul", "ol")
        self._cells -= tag in _CELLS
        self._break(tag)
        self._pre -= tag == "pre"

    def data(self, text: str) -> None:
        if self._in_title:
            self.title += text
        elif not self._hidden:
            self._words.append(text)

    def close(self) -> None:
        self._end_line()

    def _break(self, tag: str) -> None:
        paragraph = tag in _PARAGRAPHS or (tag in ("ul", "ol") and not self._lists)
        if not paragraph and tag not in _LINES:
            return
        # A table that holds headings or other tables is there for layout; any other keeps a row on one line.
        if tag == "table" or tag in _HEADINGS:
            self._cells = 0
        if self._cells > 0:
            self._words.append(" ")
            return
        self._cells = 0
        self._end_line()
        if paragraph and not self._lists and self.lines and self.lines[-1]:
            self.lines.append("")

    def _end_line(self) -> None:
        text, self._words = "".join(self._words), []
        if not text.strip():
            return
        if self._pre:
            start = len(self.lines)
            self.lines += re.split(r"\r\n?|\n", text.strip("\r\n"))
            self.code.append(range(start, len(self.lines)))
        else:
            self.lines.append(self._prefix + " ".join(text.split()))
        self._prefix = ""


def read_html(html: str) -> Outline:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    try:
        parser.feed(html.encode() or b" ")
        parser.close()
    except (etree.LxmlError, ValueError):
        raise SbError("it is not readable HTML. Save the page again.") from None
    title = page.title.strip() or next((name for _, level, name in page.headings if level == 1), "")
    return Outline("\n".join(page.lines), title, page.properties, sections_of(page.headings), code=page.code)
