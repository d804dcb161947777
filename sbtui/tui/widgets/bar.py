"""One line with a left and a right end, as the header, the tabs and the footer are."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from sbtui.tui.actions import ACTIONS, Keymap
from sbtui.tui.drawing.rows import MUTED, STRONG, on_click, row

DOT = Text.assemble((" · ", MUTED))


class Bar(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._ends: tuple[Sequence[Text], Sequence[Text]] = [Text()], [Text()]

    def update(self, left: Sequence[Text], right: Sequence[Text] = (Text(),)) -> None:
        """Each end is given in several lengths, longest first. The left gives way before the right does."""
        if self._ends != (left, right):
            self._ends = left, right
            self.refresh()

    def render_line(self, y: int) -> Strip:
        pairs = [(left, right) for right in self._ends[1] for left in self._ends[0]]
        fitting = (pair for pair in pairs if pair[0].cell_len + pair[1].cell_len + 2 <= self.size.width)
        left, right = (end.copy() for end in next(fitting, pairs[-1]))
        left.truncate(max(self.size.width - right.cell_len - 1, 1), overflow="ellipsis", pad=True)
        line = Segment.apply_style([*row(left), Segment(" "), *row(right)], self.rich_style)
        return Strip(line).adjust_cell_length(self.size.width, self.rich_style)


def hint(key: str, words: str, action: str = "") -> Text:
    return Text.assemble((key, STRONG), (f" {words}", MUTED), style=on_click(action) if action else "")


def hints(keymap: Keymap, *scopes: str, only: Sequence[str] | None = None) -> Text:
    """The footer's words for those scopes' keys."""
    shown = [each for scope in scopes for each in ACTIONS[scope] if each.hint and (only is None or each.id in only)]
    return Text("  ").join(hint(keymap.label(each.id), each.hint, f"screen.perform('{each.id}')") for each in shown)


def tabs(labels: Sequence[tuple[str, str]], current: int, gap: str = " ") -> Text:
    """Labels with the action that a click on each runs."""
    styles = [STRONG + Style(reverse=True) if index == current else MUTED for index in range(len(labels))]
    shown = zip(labels, styles, strict=True)
    return Text(gap).join(Text(f" {label} ", style + on_click(action)) for (label, action), style in shown)
