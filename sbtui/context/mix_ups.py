"""A figure that is in the source, but is said there of something else: one firm's price given as the other's."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest

from sbtui.context.figures import Amount, Day, Figure, find_figures, unit_of
from sbtui.context.sentences import split_sentences
from sbtui.core.evidence import Passage
from sbtui.notes.dates import MONTHS
from sbtui.notes.terms import stem, terms

_CLAUSE_END = re.compile(r"[,;] |[，；()]| (?:and|but|while|whereas|against|versus|vs\.?|than|so|·|[–—-]) ")
_LABEL = re.compile(r"[^:,.]{1,40}: ")
_IDLE = {"now", "currently", "today", "still", "yet", "daily", "weekly", "monthly", "yearly"}
_ACRONYM = re.compile(r"\b[A-Z]{2,6}\b")
_WRAP = re.compile(r"(?<=[\w,%])\n(?=[a-z]+ )")
_OWNER_AFTER = re.compile(r" (?:for|among) .*")
_RULE = re.compile(r"\|[-:| ]+")
MOST_FIGURES = 200
MOST_IN_SENTENCE = 12
LONGEST_SENTENCE = 1000


@dataclass(frozen=True)
class Statement:
    """A figure of the source, with the stems of what is said around it."""

    figure: Figure
    clause: frozenset[str]
    """In a table, its row's name and its column's."""
    subject: frozenset[str]
    """Those before it, or after a "for". What else follows a figure is mostly its unit, as in "$110 an episode"."""
    sentence: frozenset[str]
    written: str
    """The sentence itself, or the cell."""


class Statements:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage

    def gives_to_another(self, claim: Figure, sentence: str) -> bool:
        """Whether the words around `claim` are those of another figure of its kind, and none are its own."""
        if len(sentence) > LONGEST_SENTENCE:
            return False
        own = [each for each in self._in_text if _is_same(each.figure, claim)]
        if not own or any(_is_same(figure, claim) for figure in self._of_whole_note):
            return False
        # In "pooling cut it from 42 to 28", the 28 accounts for "pooling".
        others = [figure for figure in find_figures(sentence) if not _is_same(figure, claim)]
        if len(others) > MOST_IN_SENTENCE:
            return False
        repeated = [each for each in self._in_text if any(_is_same(each.figure, figure) for figure in others)]
        accounted = frozenset().union(*(each.clause for each in repeated)) - own[0].clause
        said = _statement(claim, sentence, self._topic)
        said = replace(said, clause=said.clause - accounted)
        rivals = [each for each in self._in_text if _is_rival(each.figure, claim) and each not in [*own, *repeated]]
        return any(all(_fits_better(rival, statement, said) for statement in own) for rival in rivals)

    @cached_property
    def _topic(self) -> frozenset[str]:
        """These words hold for every figure, so they tell none from another."""
        return _subjects(f"{self._passage.title} {self._passage.anchor}")

    @cached_property
    def _of_whole_note(self) -> list[Figure]:
        return list(find_figures(f"{self._passage.title}\n{self._passage.anchor}\n{self._passage.about}"))

    @cached_property
    def _in_text(self) -> list[Statement]:
        found = list(islice(_statements(self._passage.text), MOST_FIGURES))
        return found if len(found) < MOST_FIGURES else []  # a figure's own place might be among those left out


def _fits_better(rival: Statement, own: Statement, said: Statement) -> bool:
    initials = "".join(word[0] for word in said.written.upper().split())
    if any(acronym in initials for acronym in _ACRONYM.findall(own.written)):
        return False  # the reply spells it out
    if own.written == rival.written:
        if rival.figure.start < own.figure.start and not _CLAUSE_END.search(rival.written, 0, rival.figure.start):
            return False  # what opens a sentence is often the subject of it all: "Waste is 6%, and the aim is 4%"
        ours, theirs = own.clause - rival.clause, rival.subject - own.clause
    else:
        ours, theirs = own.sentence - rival.sentence, rival.subject - own.sentence
    # A figure with no words of its own, as in "(now 1.9M)", is about what stands before it.
    return bool(ours and said.clause & theirs) and not said.sentence & ours


def _statements(text: str) -> Iterator[Statement]:
    header: list[str] = []
    for line in map(str.strip, _WRAP.sub(" ", text).split("\n")):
        if not line.startswith("|"):
            header = []
            sentences = [line[start:end] for start, end in split_sentences(line)]
            yield from (_statement(figure, sentence) for sentence in sentences for figure in find_figures(sentence))
        elif not header:
            header = line.strip("|").split("|")
        elif not _RULE.fullmatch(line):
            name, *cells = line.strip("|").split("|")
            yield from (_unexplained(figure, name) for figure in find_figures(name))
            for column, cell in zip_longest(header[1:], cells, fillvalue=""):
                named = _subjects(f"{name} {column} {cell}")
                yield from (Statement(figure, named, named, named, cell) for figure in find_figures(cell))


def _statement(figure: Figure, sentence: str, ignored: frozenset[str] = frozenset()) -> Statement:
    if len(sentence) > LONGEST_SENTENCE:
        return _unexplained(figure, sentence)
    label = _LABEL.match(sentence)
    starts = [0, *(end.end() for end in _CLAUSE_END.finditer(sentence)), len(sentence) + 1]
    index = bisect_right(starts, figure.start)
    lead = f"{label[0] if label else ''} {sentence[starts[index - 1] : figure.start]}"
    rest = sentence[figure.start : starts[index]]
    lead += " ".join(_OWNER_AFTER.findall(rest))
    ignored |= _subjects(figure.text)
    clause, subject, whole = (_subjects(text) - ignored for text in (f"{lead} {rest}", lead, sentence))
    return Statement(figure, clause, subject, whole, sentence)


def _unexplained(figure: Figure, written: str) -> Statement:
    return Statement(figure, frozenset(), frozenset(), frozenset(), written)


def _subjects(text: str) -> frozenset[str]:
    """The first letters of each word, so that "Feb" is "February" and "importers" are those who "import"."""
    subjects = (word for word in terms(text) if word.isalpha() and not (unit_of(word) or word in _IDLE))
    return frozenset(word[:3] if word in MONTHS else stem(word)[:5] for word in subjects)


def _is_same(one: Figure, other: Figure) -> bool:
    return not _values(one).isdisjoint(_values(other)) or _is_day_of(other, one)


def _is_day_of(ordinal: Figure, dated: Figure) -> bool:
    """Whether `ordinal` is "the 28th" of a date such as 28 June."""
    return any(isinstance(each, Day) and Day(day=each.day) in ordinal.readings for each in dated.readings)


def _values(figure: Figure) -> set[object]:
    """Without what one side may leave out: a unit, a year."""
    return {
        each.value if isinstance(each, Amount) else each[1:] if isinstance(each, Day) and each.month else each
        for each in figure.readings
    }


def _is_rival(figure: Figure, claim: Figure) -> bool:
    """Whether `figure` could stand in the place of `claim`."""
    one, other = figure.readings[0], claim.readings[0]
    if figure.spelled or claim.spelled:
        return False
    if isinstance(one, Amount) and isinstance(other, Amount):
        if one.unit and other.unit:
            return one.unit == other.unit
        counts_the_same = figure.noun == claim.noun or not (figure.noun and claim.noun)
        return counts_the_same and one.value < 10 * other.value and other.value < 10 * one.value
    if isinstance(one, Day) and isinstance(other, Day):
        return bool(one.day and other.day)
    return isinstance(one, str) and isinstance(other, str) and ":" in one and ":" in other
