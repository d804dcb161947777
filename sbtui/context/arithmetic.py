"""Figures that a reply works out from those in its sources: a sum, a difference, a product, a share."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from itertools import combinations, permutations

from sbtui.context.figures import Amount, Day, Figure
from sbtui.context.source import Source

# Among a passage's figures some pair gives almost any number, so the words around a figure must say how it was got.
# Each pattern reads the text around the figure, with # in its place.
_DIFFERENCE = re.compile(
    r"(?:\b(?:by|up|down|another|other|remaining|extra|leav(?:es|ing)|last(?:ed|s)|took|sav(?:e[sd]?|ing)|gained|lost"
    r"|(?:difference|gap|profit|increase|raise|rise|drop|saving) (?:of|is|was))|=)(?: you)?[ *]+[$€£]?#"
    r"|#\S*(?: \w+){0,2}? (?:more|less|fewer|left|remain\w*|to go|short|apart|behind|ahead|still|after|before"
    r"|(?:over|under|above|below) (?:the |your |our )?(?:budget|target|goal|limit)"
    r"|(?:cheap|dear|high|low|long|short|fast|slow|lat|earli|bigg|larg|small|old|young|light|heavi)er)\b",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"\b(?:total\w*|(?:al)?together|combined|in all|overall|sum|add(?:s|ed)? up|c[oa]mes? to)\b|[×=]", re.I
)
_YEARLY = re.compile(r"\b(?:(?:a|per|each|every) year|annual\w*|yearly)\b", re.IGNORECASE)
_EACH = re.compile(r"#\S*(?: \w+)? (?:each|apiece|per (?:person|head))\b|\baverage\b", re.IGNORECASE)
_SHARE_OF = re.compile(r"#(?:%| percent)\**(?:\)| of\b)")
_POINTS = re.compile(r"# (?:percentage )?points?\b")
REACH = 40
MOST_OPERANDS = 24
MOST_ADDED = 3
MOST_DECIMALS = 4
FEW, MANY = 10, 1000
_CALENDAR = {"day", "week", "month", "year"}
Stated = list[tuple[Figure, Amount]]


def is_worked_out(claim: Figure, sentence: str, cited: list[Source]) -> bool:
    """Whether `sentence` gives `claim` as the result of one step of arithmetic, and the step is right."""
    written = claim.readings[0]
    if not isinstance(written, Amount) or not written.value or claim.series:
        return False
    end = claim.start + len(claim.text)
    around = f"{sentence[max(0, claim.start - REACH) : claim.start]}#{sentence[end : end + REACH]}"
    if _DIFFERENCE.search(around) and not set(claim.readings).isdisjoint(_spans(cited)):
        return True
    amounts = (pair for source in cited for pair in source.amounts)
    stated = [(figure, amount) for figure, amount in amounts if _is_operand(figure, amount)][:MOST_OPERANDS]
    if written.unit == "%":
        places = min(max(-int(written.value.as_tuple().exponent), 0), MOST_DECIMALS)
        if any(round(share, places) == written.value for share in _percentages(stated, around)):
            return True
    unit = "%" if _POINTS.search(around) else written.unit
    return written.value in _results(unit, stated, around)


def _is_operand(figure: Figure, amount: Amount) -> bool:
    is_date = any(isinstance(reading, Day) for reading in figure.readings)
    return Decimal("1e-6") < amount.value < 10**12 and amount.unit != "share" and not figure.series and not is_date


def _results(unit: str, stated: Stated, around: str) -> Iterator[Decimal]:
    """All that the steps named in `around` give, in `unit`."""
    alike = [amount.value for figure, amount in stated if _measures(unit, figure, amount)]
    counts = [amount.value for figure, amount in stated if amount.value < MANY and amount.unit not in (unit, "%")]
    if _DIFFERENCE.search(around):
        yield from (abs(first - second) for first, second in combinations(alike, 2))
    if _TOTAL.search(around):
        yield sum(alike, Decimal(0))
        yield from (sum(some, Decimal(0)) for count in range(2, MOST_ADDED + 1) for some in combinations(alike, count))
    if unit and _TOTAL.search(around):
        yield from (value * count for value in alike for count in counts)
    if unit and _EACH.search(around):
        yield from (value / count for value in alike for count in counts)
    if unit and _YEARLY.search(around):
        yield from (value * periods for value in alike for periods in (12, 52))


def _measures(unit: str, figure: Figure, amount: Amount) -> bool:
    """Notes often leave a unit out, as in "640 ms (target 300)"; but a small bare number is seldom a measure."""
    is_bare = not (amount.unit or figure.noun) and amount.value >= FEW
    return amount.unit == unit or (is_bare and unit not in _CALENDAR)


def _percentages(stated: Stated, around: str) -> Iterator[Decimal]:
    """One amount as a share of another of its unit, or the change from one to the next."""
    amounts = [amount for _, amount in stated if amount.unit != "%"]
    for part, whole in permutations(amounts, 2):
        if part.unit == whole.unit or not (part.unit and whole.unit):
            if _SHARE_OF.search(around):
                yield 100 * part.value / whole.value
            elif _DIFFERENCE.search(around):
                yield abs(100 * (part.value - whole.value) / whole.value)


def _spans(cited: list[Source]) -> Iterator[Amount]:
    """The minutes between each two times of day, and the days between each two dates."""
    minutes, days = set[int](), set[int]()
    readings = [reading for source in cited for figure in source.figures for reading in figure.readings]
    year = next((reading.year for reading in readings if isinstance(reading, Day) and reading.year), 2001)
    for reading in readings:
        if isinstance(reading, str) and (clock := re.fullmatch(r"(\d+):(\d\d)", reading)):
            minutes.add(60 * int(clock[1]) + int(clock[2]))
        elif isinstance(reading, Day):
            with suppress(ValueError):  # only a month, or no such day
                days.add(date(reading.year or year, reading.month, reading.day).toordinal())
    for unit, points in (("minute", minutes), ("day", days)):
        pairs = combinations(sorted(points)[:MOST_OPERANDS], 2)
        yield from (Amount(Decimal(last - first), unit) for first, last in pairs)
