from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ops.bench.citations import CASES, load
from sbtui.context.citations import check_citations
from sbtui.core.evidence import Passage

PASSAGES = {
    1: Passage(n=1, path="v/alpha.md", anchor="v/alpha.md", title="Alpha", text="Ships 2027-05-14 to 1200 users."),
    2: Passage(n=2, path="v/beta.md", anchor="v/beta.md", title="Beta", text="Costs $40. See [[Gone]]."),
}
PIECES = [
    *"[1] [2] [9] [1-2] [[ ]] 14 May 1,200 2027-05-14 $ %".split(),  # noqa: SIM905
    *"total more % of by 0 3/4 9:30 pm twenty hundred 三 万 月 Q2 1e5 a.md ٣ ² İ ſ".split(),  # noqa: SIM905
    *" \n\"“”'`|>-.:\x00",
]


def check(reply, **options):
    return check_citations(reply, lambda numbers: {n: PASSAGES[n] for n in numbers & PASSAGES.keys()}, **options)


def test_only_cited_and_supplied_passages_are_listed():
    citations, warnings = check("It costs $40 [2] and is late [7].")
    assert [(citation.passage.n, citation.status) for citation in citations] == [(2, "ok")]
    assert [(warning.marker, warning.status, warning.offset) for warning in warnings] == [("[7]", "unknown", 29)]


def test_the_marker_after_a_changed_figure_takes_the_blame():
    citations, [warning] = check("It ships on 15 May [1] and costs $40 [2].")
    assert [citation.status for citation in citations] == ["mismatch", "ok"]
    assert (warning.marker, warning.reason) == ("[1]", "Not in the cited passage: 15 May.")


def test_a_marker_after_the_full_stop_belongs_to_the_sentence_before():
    citations, _ = check("It has 1,300 users. [1] It costs $40. [2]")
    assert [citation.status for citation in citations] == ["mismatch", "ok"]


def test_a_named_note_must_exist_or_be_named_by_a_source():
    reply = "See [[Gone]] [2], Old Plan.md and [[Invented]]."
    _, [warning] = check(reply, note_exists=lambda name: name == "Old Plan.md")
    assert (warning.marker, warning.status) == ("[[Invented]]", "unknown")
    assert check(reply)[1] == []


def test_a_note_that_is_said_to_be_missing_is_not_a_source():
    assert check("There is no note called “Gamma”.", note_exists=lambda name: False) == ([], [])


def test_a_year_in_brackets_is_not_a_source():
    assert check("As Lee showed [2019].") == ([], [])


def test_the_labelled_replies_are_judged_right():
    wrong = Counter(case.label for case in load(CASES / "tuning.yaml") if not case.judged_right())
    assert wrong <= Counter(faithful=2, calculated=5, miscalculated=3, swapped=39)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("Hollis is $2,650 more expensive [1].", "Not in the cited passage: 2,650."),
        ("Baines quoted $16,900 [1].", "The cited passage says this of something else: 16,900."),
        ("At $16,900, Hollis is above Baines [1].", ""),
    ],
)
def test_a_figure_must_be_stated_and_stay_with_its_subject(reply, reason):
    text = "Baines quoted $14,250. Hollis quoted $16,900."
    passage = Passage(n=1, path="v/roof.md", anchor="v/roof.md", title="Roof", text=text)
    assert "".join(warning.reason for warning in check_citations(reply, lambda _: {1: passage})[1]) == reason


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_every_warning_points_at_its_marker(reply):
    for warning in check(reply, note_exists=lambda name: False)[1]:
        assert reply[warning.offset :].startswith(warning.marker)


@pytest.mark.parametrize("figure", ["١٢", "Auguſt 3", "fİve", "9" * 500, "1e99", "31/31/31", "0000-00-00", "٣/٤"])
def test_odd_figures_do_not_raise(figure):
    assert len(check(f"About {figure} days more in total [1].")[0]) == 1
