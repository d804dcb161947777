"""What a passage vouches for: the words, figures and dates of its text, title, path and frontmatter."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cached_property

from sbtui.context.figures import WEEKDAYS, Amount, Day, Figure, find_figures
from sbtui.core.evidence import Passage

LINK_TARGET = re.compile(r"\[\[[^\[\]|]{1,300}\||\]\([^()\s]{1,2000}\)|</?[a-z][^<>]{0,300}>")
ROUNDING_TOLERANCE = Decimal("0.1")
_ITEM = re.compile(r"^[ \t>]*(?:[-*+]|\d+[.)]) ", re.MULTILINE)


class Source:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self.text = "\n".join([passage.text, passage.title, passage.path, passage.anchor, passage.about])

    def says(self, quotation: str) -> bool:
        return any(_words(quotation) in wording for wording in self._wordings)

    def states(self, claim: Figure) -> bool:
        """Whether some reading of `claim` is here, as precise or more so."""
        numbered = {figure.readings[0][0] for figure in self._figures if claim.series and figure.series == claim.series}
        if numbered and claim.readings[0][0] not in numbered:  # only the note's own number may still be meant
            return any(claim.readings[0][0] == figure.readings[0][0] for figure in find_figures(self._passage.path))
        for reading in claim.readings:
            if reading in self._implied or (reading in self._exact and not _is_bare(reading)):
                return True
            if isinstance(reading, Day) and reading.month and Day(0, *reading[1:]) in self._exact:
                return True
            if isinstance(reading, Amount) and any(
                stated.value == reading.value and self._fits(claim, reading, figure, stated)
                for figure, stated in self._amounts
            ):
                return True
        share = claim.text.split("/")  # "8/12" for "8 of 12"
        return len(share) == 2 and all(Amount(Decimal(part)) in self._exact for part in share)

    def rounds_to(self, claim: Figure, claimed: Amount) -> bool:
        """Whether `claimed` is a fair rounding of an amount here, as "about 2,400" is of 2,418."""
        last_digit = Decimal(10) ** int(claimed.value.normalize().as_tuple().exponent)
        slack = min(last_digit, claimed.value * ROUNDING_TOLERANCE)
        return any(
            abs(stated.value - claimed.value) < slack and self._fits(claim, claimed, figure, stated)
            for figure, stated in self._amounts
        )

    def counts(self, noun: str) -> bool:
        return bool(noun) and noun in self._nouns

    def lists(self, count: Decimal) -> bool:
        return count == len(_ITEM.findall(self._passage.text))

    def _fits(self, claim: Figure, claimed: Amount, figure: Figure, stated: Amount) -> bool:
        """A unit on one side only is no conflict, as a table keeps its units in the header: unless the figure here
        counts something else, and what the claim counts has a figure of its own."""
        if claimed.unit and stated.unit:
            return claimed.unit == stated.unit
        if not _as_written(claim, claimed):
            return False
        rival = claimed.unit in self._units if claimed.unit else self.counts(claim.noun)
        other = stated.unit or figure.series != claim.series or figure.noun not in ("", claim.noun)
        return not (rival and other)

    @cached_property
    def _wordings(self) -> tuple[str, str]:
        """As it is written, and as it reads once links show only their labels."""
        return _words(self.text), _words(LINK_TARGET.sub(" ", self.text))

    @cached_property
    def _figures(self) -> list[Figure]:
        return list(find_figures(self.text))

    @cached_property
    def _exact(self) -> set[Day | Amount | str]:
        return {reading for figure in self._figures for reading in figure.readings}

    @cached_property
    def _amounts(self) -> list[tuple[Figure, Amount]]:
        amounts = [(figure, each) for figure in self._figures for each in figure.readings if isinstance(each, Amount)]
        return [(figure, each) for figure, each in amounts if _as_written(figure, each)]

    @cached_property
    def _nouns(self) -> set[str]:
        return {figure.noun for figure in self._figures}

    @cached_property
    def _units(self) -> set[str]:
        return {amount.unit for _, amount in self._amounts if amount.unit}

    @cached_property
    def _implied(self) -> set[Day | Amount | str]:
        """The vaguer things that the figures here also say: a date gives its month, its quarter and its weekday."""
        implied: set[Day | Amount | str] = set()
        for reading in self._exact:
            if isinstance(reading, Day):
                year, month, day = reading
                implied |= {Day(year), Day(year, month), Day(0, month), Day(0, month, day), Day(day=day)}
                implied.add(f"q{(month + 2) // 3}")
                with suppress(ValueError):
                    implied.add(WEEKDAYS[date(*reading).weekday()][:3])
            elif isinstance(reading, str):  # "3 of 5" from 3/5, "version 2.4" from 2.4.1, 9:14 from 9:14:07
                parts = reading.split("/") if "/" in reading else re.findall(r"^\d+\.\d+", reading)
                implied |= {Amount(Decimal(part)) for part in parts}
                implied.update(re.findall(r"^\d+:\d+", reading))
        return implied


def _is_bare(reading: Day | Amount | str) -> bool:
    return isinstance(reading, Amount) and not reading.unit


def _as_written(figure: Figure, amount: Amount) -> bool:
    """Whether `amount` is not `figure` converted to another unit."""
    first = figure.readings[0]
    return isinstance(first, Amount) and amount.unit in (first.unit, "", "share")


def _words(text: str) -> str:
    """`text` as its words alone, so that case, accents, punctuation and markup make no difference."""
    folded = re.sub(r"[\u0300-\u036f*]|(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKD", text).casefold())
    words = re.findall(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+", folded.replace("&", " and "))
    return f" {' '.join(words)} " if words else ""
