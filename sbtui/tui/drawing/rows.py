"""Rows of styled text, the unit that every scrolling view is drawn in."""

from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core.text import shorten, visible

Row = list[Segment]

ACCENT = Style(color="blue")
STRONG = Style(color="blue", bold=True)
BOLD = Style(bold=True)
MUTED = Style(dim=True)
FAINT = Style(color="bright_black")
GOOD = Style(color="green")
WARN = Style(color="yellow")
BAD = Style(color="red")
# Two backgrounds that `BlockView` replaces with the style sheet's, since no terminal colour suits them.
SHADE = Style(bgcolor="color(16)")
MARK = Style(bgcolor="color(17)")

_console = Console(color_system="truecolor", force_terminal=True, markup=False, highlight=False, emoji=False)


def one_line(text: str) -> str:
    return visible(shorten(text, 400))


def on_click(action: str) -> Style:
    """Runs a Textual action when clicked. Only numbers and names of our own may go into `action`."""
    return Style(meta={"@click": action})


def row(text: Text) -> Row:
    return [segment for segment in text.render(_console) if segment.text] if text.spans else _plain_row(text)


def _plain_row(text: Text) -> Row:
    return [Segment(text.plain, _console.get_style(text.style))]


def wrap(text: Text, width: int) -> list[Row]:
    """`text` broken at spaces and newlines into rows of at most `width` cells. Nothing is cut off."""
    if text.cell_len <= width and text.plain.isprintable():
        return [row(text)]
    return [row(line) for line in text.wrap(_console, max(width, 2), overflow="fold", tab_size=4)]


def prefixed(rows: Iterable[Row], first: Segment, rest: Segment | None = None) -> list[Row]:
    """`rows` behind a bullet or a bar. Without `rest`, the later ones are indented to match."""
    rest = rest or Segment(" " * first.cell_length)
    return [[rest if index else first, *line] for index, line in enumerate(rows)]


def bulleted(bullet: str, style: Style, text: Text, width: int) -> list[Row]:
    first = Segment(bullet, style)
    return prefixed(wrap(text, width - first.cell_length), first)


def marked(bullet: str, style: Style, text: str, width: int) -> list[Row]:
    """A bullet and its text, both in one style."""
    return bulleted(bullet, style, Text(visible(text), style), width)


def filled(rows: Iterable[Row], width: int, background: Style) -> list[Row]:
    return [list(Segment.apply_style(Segment.adjust_line_length(line, width), background)) for line in rows]


def view_rows(view: RenderableType, width: int) -> list[Row]:
    return _console.render_lines(view, _console.options.update_width(width), pad=False)


def plain(line: Row) -> str:
    return "".join(segment.text for segment in line)
