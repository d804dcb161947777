import pytest
from hypothesis import given
from hypothesis import strategies as st

from sbtui.context.markers import defuse_markers, find_markers, flag_warnings
from sbtui.core.evidence import CitationWarning


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Signed [1].", [("[1]", (1,))]),
        ("Signed.[1][2]", [("[1]", (1,)), ("[2]", (2,))]),
        ("It was signed[4]", [("[4]", (4,))]),
        ("Both [1, 3] and [5-7]", [("[1, 3]", (1, 3)), ("[5-7]", (5, 6, 7))]),
        ("| a | [2] |\n- [ ] b [Source 3]", [("[2]", (2,)), ("[Source 3]", (3,))]),
        ("上线【2】。", [("【2】", (2,))]),
        ("```\nrows [1]\n```\nafter [2]", [("[2]", (2,))]),
        ("Yes [1] (and more)", [("[1]", (1,))]),
    ],
)
def test_markers_are_found_with_their_spans(text, expected):
    assert [(text[found.start : found.end], found.numbers) for found in find_markers(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "`rows [1]`",
        "a[1] + sys.argv[2] + my_list[3]",
        "- [ ] open\n- [x] done",
        "[1](https://example.com)",
        "[the site][1]\n\n[1]: https://example.com",
        "[[12]]",
        "[2027-11-12]",
        "[0, 1]",
        "[9-2] [1-99999]",
        r"\[1\]",
        "~~~\nstill open [1]",
    ],
)
def test_other_brackets_are_no_markers(text):
    assert find_markers(text) == []


@given(st.text("[]【】123,- a^`\n"))
def test_defused_text_has_no_markers(text):
    assert find_markers(defuse_markers(text)) == []


def test_flags_stand_after_their_markers():
    warnings = [
        CitationWarning(marker="[9]", status="unknown", reason="", offset=13),
        CitationWarning(marker="[1]", status="mismatch", reason="", offset=2),
    ]
    assert flag_warnings("A [1], B [2] [9].", warnings) == "A [1] (⚠ not in the source), B [2] [9] (⚠ no such source)."
