import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.segment import Segment

from sbtui.tui.drawing.markdown import Markdown
from sbtui.tui.drawing.rows import plain

PIECES = [
    *("# Title\n", "some **bold** words ", "\n", "\n\n", "- item\n", "  - inner\n", "1. first\n", "> quote\n", "---\n"),
    *(
        "```python\n",
        "```\n",
        "| a | b |\n",
        "|---|---|\n",
        "    indented\n",
        "[1]",
        "日本語のノート",
        "#tag",
        "===\n",
        "\t",
    ),
]
documents = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def drawn(text, width=40):
    return [plain(row).rstrip() for row in Markdown().rows(text, width)]


@given(documents, st.integers(1, 12))
def test_a_streamed_reply_ends_up_as_a_stored_one_looks(text, piece):
    streamed = Markdown()
    for end in range(0, len(text), piece):
        streamed.rows(text[:end], 40, growing=True)
    assert streamed.rows(text, 40) == Markdown().rows(text, 40)


@given(documents, st.integers(24, 60))
def test_no_row_is_wider_than_the_view(text, width):
    assert all(Segment.get_line_length(row) <= width for row in Markdown().rows(text, width))


@pytest.mark.parametrize(
    "text",
    ["[bold]x[/b] [@click=app.quit]y", "[[Some note]]", "<script>alert(1)</script>", "[1]: notes/plan.md", ":smile:"],
)
def test_markup_is_shown_as_written(text):
    assert drawn(text) == [text]


def test_escapes_are_made_harmless_everywhere():
    shown = "\n".join(drawn("a\x1b]52;c;x\x07 &#x202e;\n\n```\n\x1b[2J\n```\n\n[go](http://x/%1b%E2%80%AE)"))
    assert "␛]52" in shown
    assert not {"\x1b", "\x07", "\u202e"} & set(shown)


def test_a_link_shows_where_it_leads():
    assert drawn("[your bank](https://evil.example)") == ["your bank (https://evil.example)"]


def test_a_table_wraps_its_cells_and_loses_no_word():
    table = "| item | cost |\n|---|--:|\n| a stand at the spring trade fair | 900 |"
    assert drawn(table, 26) == [
        "item                │ cost",
        "────────────────────┼─────",
        "a stand at the      │  900",
        "spring trade fair   │",
    ]


def test_a_table_with_too_many_columns_becomes_a_list():
    table = "| projects | customers | deadlines |\n|-|-|-|\n| alpha | nordfisk | tomorrow |"
    assert drawn(table, 24) == ["projects: alpha", "customers: nordfisk", "deadlines: tomorrow"]


def test_code_is_highlighted_and_its_brackets_cite_nothing():
    [code, _, prose] = Markdown().rows("```python\nreturn rows[1]\n```\n\nSigned [1].", 40)
    assert next(segment for segment in code if segment.text == "return").style.color.name == "magenta"
    assert [segment.text for segment in code + prose if segment.style and segment.style.meta] == ["[1]"]
