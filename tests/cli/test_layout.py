import pytest
from rich.console import Console

from sbtui.cli.output import as_text
from sbtui.core.evidence import Passage
from sbtui.views.layout import Columns, Stack, styled
from sbtui.views.lines import Lines
from sbtui.views.search import EXCERPT_WIDTH, excerpt

ROWS = [[styled("預算", "bold"), styled("[b]one[/b] \x1b[2Jtwo three")], [styled("a")], [styled("abc"), styled("four")]]
VIEW = Stack(Lines([styled("top"), ()]), Lines([]), Stack(Columns([]), Columns(ROWS), indent=2))


def drawn(width):
    lines = Console(width=width).render_lines(VIEW, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


@pytest.mark.parametrize("lines", [as_text(VIEW).split("\n"), drawn(80)], ids=["piped", "drawn"])
def test_columns_line_up_and_their_text_stays_text(lines):
    assert lines == ["top", "", "  預算  [b]one[/b] ␛[2Jtwo three", "  a", "  abc   four"]


def test_on_a_narrow_screen_the_last_column_wraps_within_itself():
    assert drawn(27)[2:4] == ["  預算  [b]one[/b] ␛[2Jtwo", "        three"]


def test_an_excerpt_starts_near_the_querys_words_and_marks_them():
    text = "filler " * 60 + "the Budgets were cut " + "filler " * 60
    line = excerpt(Passage.model_construct(text=text), ["budget"])
    assert [piece for piece, style in line if style] == ["Budgets"]
    assert Lines([line]).plain.startswith("…filler")
    assert len(Lines([line]).plain) == EXCERPT_WIDTH + 2
