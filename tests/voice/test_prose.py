import pytest
from hypothesis import given
from hypothesis import strategies as st

from sbtui.voice.prose import LONGEST_SENTENCE, Prose, sentences_of

REPLY = """\
## The *plan*

Alpha ships on **14 May**, says Dr. Nair [1]. The contract
is signed.[2][3] See [the board](https://example.org/a.b) and [[projects/alpha|Alpha]].

```python
print("Never spoken. Not this either.")

x = 1
```

- [ ] book the review
1. Order 2.5 kg of probes

| room | probes |
|---|--:|
| freezer | 4 |

> That is all
"""
SPOKEN = [
    "The plan",
    "Alpha ships on 14 May, says Dr. Nair.",
    "The contract is signed.",
    "See the board and Alpha.",
    "book the review",
    "Order 2.5 kg of probes",
    "That is all",
]


@given(st.integers(1, len(REPLY)), st.sampled_from(["\n", "\r\n"]))
def test_only_prose_is_spoken_however_the_reply_is_cut(size, newline):
    prose, reply = Prose(), REPLY.replace("\n", newline)
    heard = [sentence for at in range(0, len(reply), size) for sentence in prose.feed(reply[at : at + size])]
    assert heard + prose.finish() == SPOKEN


@pytest.mark.parametrize(
    ("markdown", "spoken"),
    [
        ("Close `PIO-1384` with `git push --force && echo $?`.", ["Close PIO-1384 with."]),
        ("[01_projects/alpha.md:37] finalize the dates 📅", ["finalize the dates"]),
        ("It is in vault/alpha.md#next-steps, or at https://example.org/x.", ["It is in, or at."]),
        ("**One. Two.** In C# <b>too</b>!", ["One.", "Two.", "In C# too!"]),
        ("Run:\n\n    rm -rf build\n\nThen wait.", ["Run:", "Then wait."]),
        ("It ships [1][2], [3] in May (see [1]) or June ([1], [2]).", ["It ships in May or June."]),
        ("It ships [1](vault/a.md) in [the spring][b] [vault/a b.md].", ["It ships in the spring."]),
        ("Priya [1]\n\nLocal citations:\n[1] ✓ vault/my big plan.md#owners\n", ["Priya"]),
        ("[1] says that it ships in May.", ["says that it ships in May."]),
        ("Rooms:\n\nroom | probes\n--|--\nthe freezer by the door | 4\nThat is all.", ["Rooms:", "That is all."]),
        ("- - one\n- > two\n\n> [!note]- Three", ["one", "two", "Three"]),
        ("It is ==late== %%Hidden. Too.%% <!-- And. This. --> now ^a1b2", ["It is late now"]),
        ("Use `a = b. C(d)` or <code>f();</code> now.", ["Use or now."]),
        ("1. Run:\n\n       rm -rf build\n\n   Then wait.", ["Run:", "Then wait."]),
        ("So $x^2$ and $$a + b$$ cost $5 or $6.", ["So and cost $5 or $6."]),
        ("Open /etc/hosts and C:\\Users\\a and/or src/a.c<br>today.", ["Open and and/or today."]),
        ("It is set in `top_k`[1]. `notes` has it.", ["It is set in top k.", "notes has it."]),
        ("A stray ` loses nothing. Nor this.", ["A stray loses nothing.", "Nor this."]),
        ("It is May. [1] (⚠ not in the source) So soon.", ["Caution, not in the source: It is May.", "So soon."]),
        ("~~~\nnever closed", []),
        ("---\n\n[1]: https://example.org", []),
        ("五月に出荷します。契約は済みです。", ["五月に出荷します。", "契約は済みです。"]),
    ],
)
def test_what_is_left_out(markdown, spoken):
    assert sentences_of(markdown) == spoken
    prose = Prose()
    assert [sentence for letter in markdown for sentence in prose.feed(letter)] + prose.finish() == spoken


def test_a_sentence_is_given_as_soon_as_the_next_begins():
    prose = Prose()
    assert prose.feed("Alpha ships in May.") == []
    assert prose.feed(" T") == ["Alpha ships in May."]


def test_a_sentence_without_an_end_is_cut_and_loses_no_word():
    sentences = sentences_of("and so on " * 5000)
    assert max(map(len, sentences)) < 2 * LONGEST_SENTENCE
    assert " ".join(sentences) == ("and so on " * 5000).strip()
