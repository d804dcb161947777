"""Markdown to rows. While a reply streams, only its last, open block is drawn again."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.context.markers import FLAGS, find_markers
from sbtui.core.text import visible
from sbtui.tui.drawing.code import code_rows
from sbtui.tui.drawing.rows import ACCENT, BAD, BOLD, FAINT, MUTED, STRONG, WARN, Row, on_click, prefixed, wrap

NARROWEST_COLUMN = 8
LONGEST_CACHED = 400
# Link references are off: they would swallow a line such as `[1]: notes/plan.md`. HTML is shown as written.
_BLOCKS = MarkdownIt("js-default").disable(["reference", "inline"])
_SPANS = MarkdownIt("js-default")
_EMPHASIS = {"strong": BOLD, "em": Style(italic=True), "s": Style(strike=True), "link": Style(underline=True)}
_CODE = Style(color="cyan")
_BREAK = re.compile(r"<br ?/?>")
_TASKS = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


class Markdown:
    """Draws a text that mostly grows at its end."""

    def __init__(self) -> None:
        self._closed = ""
        self._rows: list[Row] = []
        self._width = 0

    def rows(self, text: str, width: int, growing: bool = False) -> list[Row]:
        text = visible(text)
        if width != self._width or not text.startswith(self._closed):
            self._closed, self._rows, self._width = "", [], width
        tail = text[len(self._closed) :]
        lines, nodes = tail.split("\n"), Node(_BLOCKS.parse(tail)).children
        # Nothing can change a block once a blank line and one whole line of the next block follow it.
        for index, node in reversed(list(enumerate(nodes))[1:]):
            start = node.map[0] if node.map else 0
            if 0 < start < len(lines) - 1 and not lines[start - 1].strip():
                self._rows += [*_blocks(nodes[:index], width), []]
                self._closed += "\n".join(lines[:start]) + "\n"
                nodes = nodes[index:]
                break
        return self._rows + _blocks(nodes, width, growing)


def _blocks(nodes: Sequence[Node], width: int, growing: bool = False, tight: bool = False) -> list[Row]:
    rows: list[Row] = []
    for index, node in enumerate(nodes):
        if index and not tight:
            rows.append([])
        rows += _block(node, max(width, NARROWEST_COLUMN), growing and index == len(nodes) - 1)
    return rows


def _block(node: Node, width: int, growing: bool) -> list[Row]:
    match node.type:
        case "heading":
            return _paragraph(node.children[0].content, width, STRONG if node.tag in ("h1", "h2") else BOLD)
        case "fence" | "code_block":
            return code_rows(node.content, node.info.strip().partition(" ")[0], width, growing)
        case "bullet_list" | "ordered_list":
            return _list(node, width, growing)
        case "blockquote":
            bar = Segment("▎ ", FAINT)
            return prefixed(_blocks(node.children, width - 2, growing) or [[]], bar, bar)
        case "table":
            return _table(node, width)
        case "hr":
            return [[Segment("─" * width, FAINT)]]
        case _:
            return _paragraph(node.children[0].content, width)


def _list(node: Node, width: int, growing: bool) -> list[Row]:
    first = int(node.attrs.get("start", 1))
    digits = len(str(first + len(node.children) - 1))
    rows: list[Row] = []
    for number, item in enumerate(node.children, first):
        bullet = f"{number:>{digits}}. " if node.type == "ordered_list" else "• "
        tight = all(child.hidden for child in item.children if child.type == "paragraph")
        body = _blocks(item.children, width - len(bullet), growing and item is node.children[-1], tight)
        if rows and not tight:
            rows.append([])
        rows += prefixed(body or [[]], Segment(bullet, ACCENT))
    return rows


def _table(node: Node, width: int) -> list[Row]:
    lines = [line for part in node.children for line in part.children]
    head, *body = sources = [tuple(cell.children[0].content for cell in line.children) for line in lines]
    widths = [max(1, *map(_cell_width, column)) for column in zip(*sources, strict=True)]
    room = width - 3 * (len(widths) - 1)
    if sum(min(each, NARROWEST_COLUMN) for each in widths) > room:
        # Too many columns to stand side by side, so each row becomes a short list.
        records = ["\n".join(f"{name}: {cell}" for name, cell in zip(head, cells, strict=True)) for cells in body]
        return _paragraph("\n\n".join(records or head), width)
    cap = next(cap for cap in range(room, 0, -1) if sum(min(each, cap) for each in widths) <= room)
    columns = tuple(
        (min(each, cap), cell.attrs.get("style") == "text-align:right")
        for each, cell in zip(widths, lines[0].children, strict=True)
    )
    rule = [Segment("─┼─".join("─" * each for each, _ in columns), FAINT)]
    return [*_table_row(head, columns, BOLD), rule, *(row for cells in body for row in _table_row(cells, columns))]


@lru_cache(maxsize=2048)
def _table_row(cells: tuple[str, ...], columns: tuple[tuple[int, bool], ...], style: Style | None = None) -> list[Row]:
    drawn = [_paragraph(cell, width, style) for cell, (width, _) in zip(cells, columns, strict=True)]
    rows: list[Row] = []
    for y in range(max(map(len, drawn))):
        row: Row = []
        for cell, (width, to_right) in zip(drawn, columns, strict=True):
            content = cell[y] if y < len(cell) else []
            gap = Segment(" " * (width - Segment.get_line_length(content)))
            row += [Segment(" │ ", FAINT), *([gap, *content] if to_right else [*content, gap])]
        rows.append(row[1:])
    return rows


def _paragraph(source: str, width: int, style: Style | None = None) -> list[Row]:
    # The cache is for the items of a growing list. It would keep every stage of a long paragraph too.
    return (_wrapped if len(source) < LONGEST_CACHED else _wrapped.__wrapped__)(source, width, style)


@lru_cache(maxsize=2048)
def _wrapped(source: str, width: int, style: Style | None) -> list[Row]:
    text = _spans(source)
    text.style = style or ""
    return wrap(text, width)


@lru_cache(maxsize=2048)
def _cell_width(source: str) -> int:
    return _spans(source).cell_len


def _spans(source: str) -> Text:
    text = Text(_TASKS.get(source[:4], ""))
    opened: list[tuple[int, str]] = []
    for token in _SPANS.parseInline(source[4:] if text else source)[0].children or []:
        if token.nesting > 0:
            opened.append((len(text), _SPANS.normalizeLinkText(str(token.attrs.get("href", "")))))
        elif token.nesting < 0:
            start, address = opened.pop()
            text.stylize(_EMPHASIS[token.type.removesuffix("_close")], start)
            # A link never hides where it leads.
            if address and address.removeprefix("mailto:") != text.plain[start:]:
                text.append(f" ({visible(address)})", MUTED)
        elif token.type == "code_inline":
            text.append(token.content, _CODE)
        elif token.type == "image":
            text.append(visible(f"{token.content or 'image'} ({token.attrs['src']})"), MUTED)
        elif token.type.endswith("break"):
            text.append("\n")
        else:
            # Parsing turns `&#x202e;` into the character itself.
            _append_prose(text, _BREAK.sub("\n", visible(token.content)))
    return text


def _append_prose(text: Text, prose: str) -> None:
    start = len(text)
    text.append(prose)
    for marker in find_markers(prose) if not prose.isalnum() else ():
        text.stylize(ACCENT + on_click(f"cite({marker.numbers[0]})"), start + marker.start, start + marker.end)
    for status, flag in FLAGS.items():
        for found in re.finditer(re.escape(flag), prose):
            text.stylize(BAD if status == "unknown" else WARN, start + found.start(), start + found.end())
