"""What a passage vouches for: the words, figures and dates of its text, title, path and frontmatter."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cached_property

from sbtui.context.figures import Amount, Day, Figure, find_figures, unit_of
from sbtui.context.mix_ups import Statements
from sbtui.core.evidence import Passage
from sbtui.notes.dates import WEEKDAYS

LINK_TARGET = re.compile(r"\[\[[^\[\]|]{1,300}\||\]\([^()\s]{1,2000}\)|</?[a-z][^<>]{0,300}>")
ROUNDING = Decimal("0.1")
_ITEM = re.compile(r"^[ \t>]*(?:[-*+]|\d+[.)]) (\[.\])?", re.MULTILINE)
_TABLE_ROWS = re.compile(r"^\|[-:| ]+\n((?:\|.*\n)+)", re.MULTILINE)
_SHARE = re.compile(r"(?<![\d.,/])(\d{1,6})(?: in | of | out of |/)(\d{1,6})(?![\d/]|[.,]\d)")
_ENUMERATION = re.compile(r"^[\w *-]{1,30}: (.*)", re.MULTILINE)


class Source:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self.text = "\n".join([passage.text, passage.title, passage.path, passage.anchor, passage.about])
        self.statements = Statements(passage)

    def says(self, quotation: str) -> bool:
        return any(_words(quotation) in wording for wording in self._wordings)

    def states(self, claim: Figure) -> bool:
        """Whether some reading of `claim` is here, as precise or more so."""
        numbered = {figure.readings[0][0] for figure in self.figures if claim.series and figure.series == claim.series}
        if numbered and claim.readings[0][0] not in numbered:  # only the note's own number may still be meant
            return any(claim.readings[0][0] == figure.readings[0][0] for figure in find_figures(self._passage.path))
        for reading in claim.readings:
            if reading in self._implied or (reading in self._exact and not _is_bare(reading)):
                return True
            if isinstance(reading, Day) and reading.month and self._has_day(reading):
                return True
            if isinstance(reading, Amount) and any(
                stated.value == reading.value and self._fits(claim, reading, figure, stated)
                for figure, stated in self.amounts
            ):
                return True
        if claim.product and not claim.noun and (claim.product, claim.text) in self._releases:
            return True
        share = claim.text.split("/")  # "8/12" for "8 of 12"
        return len(share) == 2 and all(Amount(Decimal(part)) in self._exact for part in share)

    def rounds_to(self, claim: Figure, side: int) -> bool:
        """Whether `claim` is a fair rounding of an amount here, as "about 2,400" is of 2,418.

        `side` is 1 after "over" and -1 after "under": on that side, all but the last digit given must agree.
        """
        amounts = [each for each in claim.readings if isinstance(each, Amount) and each.value]
        if not amounts:
            return False
        last_digit = Decimal(10) ** int(amounts[0].value.normalize().as_tuple().exponent) / amounts[0].value
        errors = (
            stated.value / claimed.value - 1
            for claimed in amounts
            for figure, stated in self.amounts
            if self._fits(claim, claimed, figure, stated)
        )
        return any(abs(error) < min(last_digit, Decimal("0.5") if error * side > 0 else ROUNDING) for error in errors)

    def counts(self, noun: str) -> bool:
        return bool(noun) and noun in self._nouns

    def lists(self, count: Decimal, noun: str) -> bool:
        """Whether it has that many items; or, for a count of some noun, open or done tasks, rows or names in a line."""
        boxes = _ITEM.findall(self._passage.text)
        counts = [len(boxes)]
        if noun:
            counts += [boxes.count("[ ]"), boxes.count("[x]")]
            counts += [rows.count("\n") for rows in _TABLE_ROWS.findall(self.text)]
            counts += [
                len(re.split(r",? and |, ", names)) for names in _ENUMERATION.findall(self.text) if ", " in names
            ]
        return count > 0 and count in counts

    def has_rows_of(self, amount: Amount) -> bool:
        rows = [table.count("\n") for table in _TABLE_ROWS.findall(self.text)]
        return amount.unit in self._column_units and amount.value in rows

    def _has_day(self, day: Day) -> bool:
        """Written with no year, or as "the 21st" in a note of that month."""
        of_month = Day(day=day.day) in self._exact and Day(day.year, day.month) in self._implied
        return of_month or Day(0, day.month, day.day) in self._exact

    def _fits(self, claim: Figure, claimed: Amount, figure: Figure, stated: Amount) -> bool:
        """A unit on one side only is no conflict, as a table keeps its units in the header: unless the figure here
        counts something else, and what the claim counts has a figure of its own."""
        if claimed.unit and stated.unit:
            return claimed.unit == stated.unit
        if not _as_written(claim, claimed) and (stated.unit or claimed.unit not in self._column_units):
            return False
        rival = claimed.unit in self._units if claimed.unit else self.counts(claim.noun)
        other = stated.unit or figure.series != claim.series or figure.noun not in ("", claim.noun)
        return not (rival and other)

    @cached_property
    def _wordings(self) -> tuple[str, str]:
        """As it is written, and as it reads once links show only their labels."""
        return _words(self.text), _words(LINK_TARGET.sub(" ", self.text))

    @cached_property
    def figures(self) -> list[Figure]:
        return list(find_figures(self.text))

    @cached_property
    def _exact(self) -> set[Day | Amount | str]:
        return {reading for figure in self.figures for reading in figure.readings}

    @cached_property
    def amounts(self) -> list[tuple[Figure, Amount]]:
        amounts = [(figure, each) for figure in self.figures for each in figure.readings if isinstance(each, Amount)]
        return [(figure, each) for figure, each in amounts if _as_written(figure, each)]

    @cached_property
    def _nouns(self) -> set[str]:
        return {figure.noun for figure in self.figures}

    @cached_property
    def _units(self) -> set[str]:
        return {amount.unit for _, amount in self.amounts if amount.unit}

    @cached_property
    def _column_units(self) -> set[str]:
        headers = " ".join(re.findall(r"^(\|.*)\n\|[-:| ]+$", self.text, re.MULTILINE))
        return {unit_of(word) for word in _words(headers).split()}

    @cached_property
    def _releases(self) -> set[tuple[str, str]]:
        """Node 22.3.0 is a release of Node 22."""
        return {(each.product, each.text.partition(".")[0]) for each in self.figures if not each.noun}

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
        shares = [(int(part), int(whole)) for part, whole in _SHARE.findall(self.text)]
        return implied | {Amount(Decimal(round(100 * part / whole)), "%") for part, whole in shares if part < whole}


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
