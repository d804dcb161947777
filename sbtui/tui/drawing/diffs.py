"""A unified diff as blocks: signs, line numbers and colour, and side by side where there is room."""

import re
from dataclasses import dataclass
from itertools import groupby, takewhile, zip_longest

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core.text import visible
from sbtui.tui.drawing.rows import BAD, BOLD, FAINT, GOOD, MUTED, Row, filled, prefixed, wrap
from sbtui.tui.widgets.blockview import Block

SPLIT_FROM = 136
LINES_A_BLOCK = 40
PIECE = 2000
"""A longer line is drawn in pieces, so that only those in sight cost time."""
STYLES = {"+": GOOD, "-": BAD, " ": Style(), "name": BOLD, "note": MUTED}
_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


@dataclass
class Line:
    kind: str
    """Its sign; or `name` for a file's, or `note` for anything else outside a hunk."""
    text: str
    old: int | None = None
    new: int | None = None


def parse(diff: str) -> list[Line]:
    """A hunk is as long as its heading says, so a removed `-- x` is not taken for a file's name."""
    lines: list[Line] = []
    old = new = old_end = new_end = 0
    for text in visible(diff).removesuffix("\n").split("\n"):
        sign = text[:1] or " "
        if (old < old_end or new < new_end) and sign in "+- ":
            lines.append(Line(sign, text[1:], None if sign == "+" else old, None if sign == "-" else new))
            old, new = old + (sign != "+"), new + (sign != "-")
        elif hunk := _HUNK.match(text):
            old, new = int(hunk[1]), int(hunk[3])
            old_end, new_end = old + int(hunk[2] or 1), new + int(hunk[4] or 1)
            lines += [Line("note", "⋯")] if lines and lines[-1].kind != "name" else []
        elif text.startswith("+++ ") and lines and lines[-1].kind == "note" and lines[-1].text.startswith("--- "):
            names = dict.fromkeys([lines[-1].text[4:], text[4:]])
            lines[-1] = Line("name", " → ".join(name for name in names if name != "/dev/null"))
        else:
            lines.append(Line("note", text))
    return lines


Pair = tuple[Line | None, Line | None]
"""The line before and the line after, which are one line if it stays."""


def _pairs(lines: list[Line]) -> list[Pair]:
    pairs: list[Pair] = []
    for changed, run in groupby(lines, lambda line: line.kind in ("+", "-")):
        group = [piece for line in run for piece in _pieces(line)]
        if changed:
            removed, added = ([line for line in group if line.kind == sign] for sign in "-+")
            pairs += zip_longest(removed, added)
        else:
            pairs += [(line, line) for line in group]
    return pairs


def _pieces(line: Line) -> list[Line]:
    if len(line.text) <= PIECE:
        return [line]
    rest = (Line(line.kind, line.text[start : start + PIECE]) for start in range(PIECE, len(line.text), PIECE))
    return [Line(line.kind, line.text[:PIECE], line.old, line.new), *rest]


def _shared_start(one: list[str], other: list[str]) -> list[str]:
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))]


def _text(line: Line, other: Line | None) -> Text:
    """Where a line is changed in part, the words of that part stand out."""
    text = Text(line.text, STYLES[line.kind])
    if other and other is not line:
        words = [re.findall(r"\w+|\W", each.text) for each in (line, other)]
        same_start = _shared_start(*words)
        same_end = _shared_start(*(each[len(same_start) :][::-1] for each in words))
        start, end = sum(map(len, same_start)), sum(map(len, same_end))
        if 3 * (start + end) >= min(len(line.text), len(other.text)) > 0:
            text.stylize("reverse", start, len(line.text) - end)
    return text


class Stretch(Block):
    def __init__(self, pairs: list[Pair], digits: int, two_sided: bool) -> None:
        self._pairs, self._digits, self._two_sided = pairs, digits, two_sided
        self.height = len(pairs)

    def draw(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for _, run in groupby(self._pairs, lambda pair: pair[0] is pair[1]):
            pairs = list(run)
            if self._two_sided and width >= SPLIT_FROM:
                rows += [line for pair in pairs for line in self._side_by_side(*pair, width)]
                continue
            after = [(new, old) for old, new in pairs if new is not old]
            for line, other in [*pairs, *after]:
                rows += self._line_rows(line, other, self._numbers(line), width) if line else []
        return rows

    def _numbers(self, line: Line) -> list[int | None]:
        return [line.old, line.new] if self._two_sided else [line.old or line.new]

    def _side_by_side(self, old: Line | None, new: Line | None, width: int) -> list[Row]:
        if old and old.kind in ("name", "note"):
            return self._line_rows(old, None, [], width)
        half = (width - 1) // 2
        left = self._line_rows(old, new, [old.old], half) if old else []
        right = self._line_rows(new, old, [new.new], half) if new else []
        sides = zip_longest(left, right, fillvalue=list[Segment]())
        return [[*filled([before], half, Style())[0], Segment("│", FAINT), *after] for before, after in sides]

    def _line_rows(self, line: Line, other: Line | None, numbers: list[int | None], width: int) -> list[Row]:
        if line.kind in ("name", "note"):
            return prefixed(wrap(_text(line, None), width - 1), Segment(" "))
        gutter = "".join(f" {number or '':>{self._digits}}" for number in numbers) + " "
        sign = Segment(f"{line.kind} ", STYLES[line.kind])
        rows = prefixed(wrap(_text(line, other), width - len(gutter) - 2), sign, sign)
        return prefixed(rows, Segment(gutter, MUTED))


def diff_blocks(diff: str, heading: str = "") -> list[Block]:
    """The first file's name is left out if `heading` gives it."""
    lines = parse(diff)
    if lines[0].kind == "name" and lines[0].text in heading:
        del lines[0]
    digits = len(str(max((max(line.old or 0, line.new or 0) for line in lines), default=0)))
    two_sided = any(line.old for line in lines) and any(line.new for line in lines)
    pairs = _pairs(lines)
    starts = range(0, len(pairs), LINES_A_BLOCK)
    return [Stretch(pairs[start : start + LINES_A_BLOCK], digits, two_sided) for start in starts]
