import pytest

from sbtui.agent.local.pieces import pieces_of
from sbtui.core.evidence import Passage


def pieces(text):
    return pieces_of(Passage(path="v/a.md", anchor="v/a.md", title="A", line=5, text=text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask **[[Dana Lee|Dana]]** about [it](http://x.org/a_(b)). ![[a.png]] ^b1", ["Ask Dana about it."]),
        ("Dr. Lee came on Jan. 5. She left.", ["Dr. Lee came on Jan. 5.", "She left."]),
        ("第一句。第二句！", ["第一句。", "第二句！"]),
        (
            "A line that runs on for so long that it may well have been wrapped\nby an editor.",
            ["A line that runs on for so long that it may well have been wrapped by an editor."],
        ),
        (
            "bought the van in march 2021 for £14,500 cash\nMOT due 12 Feb",
            ["bought the van in march 2021 for £14,500 cash", "MOT due 12 Feb"],
        ),
        ("Shown [3] %%hidden%% <!-- too -->", ["Shown (3)"]),
        ("Run `a [[b]] **c**` now", ["Run `a [[b]] **c**` now"]),
        ("- [ ] Pay ⏫ 📅 2027-01-08\n- DONE Call", ["To do: Pay (due 2027-01-08)", "Done: Call"]),
        (
            "- Block\n  id:: 6103e488-aaaa\n  collapsed:: true\n  :LOGBOOK:\n  CLOCK: [1]\n  :END:\n-\n- {{embed x}}",
            ["Block"],
        ),
        ("| Plan | Price |\n|---|--:|\n| Corner | $49 |", ["Corner · price: $49"]),
        ("Deploy\n------\nRun it.", ["Run it."]),
        ("> [!note] Mind\n> the gap", ["Mind", "the gap"]),
        ("```dataview\nLIST\n```\n```sh\nls -l\n```", ["ls -l"]),
    ],
)
def test_pieces_read_as_the_note_does(text, expected):
    assert [piece.text for piece in pieces(text)] == expected


def test_items_know_what_they_are_nested_in():
    lead, first, nested, second = pieces("## Plan\nWe need:\n- a van\n\t- rented\n- a driver")
    assert (lead.children, first.children, second.heading) == ([first, second], [nested], "Plan")
