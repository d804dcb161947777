"""Reads the figures, dates and times in a text as values, so that two spellings of one value compare equal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from sbtui.notes.dates import MONTHS, NUMBERS, WEEKDAYS


class Day(NamedTuple):
    """A date, with 0 for each part that was not given."""

    year: int = 0
    month: int = 0
    day: int = 0


class Amount(NamedTuple):
    value: Decimal
    unit: str = ""


@dataclass(frozen=True)
class Figure:
    start: int
    text: str
    readings: tuple[Day | Amount | str, ...]
    """All that it may mean: `03/04` is one of two days. A string is a time, a weekday or a version."""
    noun: str = ""
    """What an amount counts: the word after it, if that is a unit, a plural or a Chinese character."""
    spelled: bool = False
    """Whether it is a number in words."""
    series: str = ""
    """What it is numbered in: the `ADR` of `ADR-0009`."""
    product: str = ""
    """What it may be a version of: the `Node` of `Node 22`, cut short so that Postgres is PostgreSQL."""


_SMALL = [*NUMBERS, "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_WORDS = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: value * 10 for value, word in enumerate(_TENS, 2)}
    | {word: value for value, word in enumerate(_ORDINALS, 1)}
    | {"once": 1, "single": 1, "twice": 2, "both": 2, "double": 2, "doubled": 2, "tripled": 3}
)
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    **dict(zip("十百万亿", [10, 100, 10**4, 10**8], strict=True)),
    **dict.fromkeys(["k", "thousand", "千"], 10**3),
    **dict.fromkeys(["m", "mn", "million"], 10**6),
    **dict.fromkeys(["b", "bn", "billion"], 10**9),
}
_UNITS = {
    spelling: unit
    for unit, spellings in {
        "%": "% percent pct",
        "$": "$ usd dollar",
        "€": "€ eur euro",
        "£": "£ gbp",
        "ms": "ms millisecond",
        "second": "s sec second 秒",
        "minute": "min minute 分钟",
        "hour": "h hr hour 小时",
        "day": "d day 天",
        "week": "wk week 周",
        "month": "mo month 个月",
        "year": "yr year 年",
        **{unit: f"{unit} {name}" for unit, name in {"kb": "kilobyte", "mb": "megabyte", "gb": "gigabyte"}.items()},
        **{unit: f"{unit} {name}" for unit, name in {"tb": "terabyte", "kg": "kilogram", "mg": "milligram"}.items()},
        "km": "km kilometre kilometer",
        "mile": "mile",
        "g": "g gram",
        "l": "l litre liter",
        "ml": "ml millilitre milliliter",
        "cent": "cent",
    }.items()
    for spelling in spellings.split()
}
_FRACTIONS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
_CONVERSIONS: dict[str, tuple[int | Decimal, str]] = {
    "second": (1000, "ms"),
    "minute": (60, "second"),
    "hour": (60, "minute"),
    "day": (24, "hour"),
    "week": (7, "day"),
    "month": (30, "day"),
    "year": (12, "month"),
    "kg": (1000, "g"),
    "g": (1000, "mg"),
    "l": (1000, "ml"),
    "cent": (Decimal("0.01"), ""),
    "%": (Decimal("0.01"), "share"),
}
_PHRASES = {
    "an hour and a half": Amount(Decimal(90), "minute"),
    "half an hour": Amount(Decimal(30), "minute"),
    "fortnight": Amount(Decimal(2), "week"),
    "half": Amount(Decimal(50), "%"),
    "a quarter": Amount(Decimal(25), "%"),
    **{f"a {unit}": Amount(Decimal(1), unit) for unit in ("minute", "day", "week", "month", "year")},
    **{f"every other {unit}": Amount(Decimal(2), unit) for unit in ("day", "week", "month", "year")},
    "an hour": Amount(Decimal(1), "hour"),
}

# "may" is also a verb, so without a capital it counts only where no word follows.
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|(?-i:May|MAY)|may(?! [a-z])|apr(?:il)?|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\da-z%]|[.,:]\d)"
_TO_31 = r"(?:3[01]|[012]?\d)"
_YEAR = r"(?:19|20)\d\d(?!\d)"
_TO = r"(?: ?[–-] ?| (?:to|and|or|through|until) )"
_MERIDIEM = r" ?[ap]\.?m(?![a-z])"
_ONES = "|".join([*_SMALL[1:10], _ORDINALS[0], *_ORDINALS[2:]])
_TO_99 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_ONES}))?|{'|'.join(_SMALL)})\b"
_BIG = "(?:hundred|thousand|million|billion|dozen)"
_SCALE = r"(?:[ -]?(?:thousand|million|billion|mn|bn|k)|[mb])(?![a-z])| ?[万亿千]"
_MINUTES = r" ?m(?:in(?:ute)?s?)?"
_SECONDS = r",?(?: and)? ?\d\d? ?s(?:ec(?:ond)?s?)?"
_KINDS = {
    "iso": r"(?<!\d)\d{4}(?:[-/._](?:1[0-2]|0?[1-9])[-/._](?:3[01]|[12]\d|0?[1-9])|-(?:0[1-9]|1[0-2]))(?!\d)",
    "han_date": r"(?<!\d)(?:\d{4} ?年 ?)?\d\d? ?月(?: ?\d\d? ?[日号])?",
    "day_first": rf"(?<![\d.,:]){_DAY}(?:{_TO}{_DAY})?(?: of | |-)?{_MONTH}(?:\.?,?[ -]{_YEAR})?",
    "month_first": rf"\b{_MONTH}\.? (?:(?:the )?{_DAY}(?:{_TO}{_DAY}(?! {_MONTH}))?(?:,? {_YEAR})?|(?:of )?{_YEAR})",
    "month": rf"(?:(?<=\bin )|(?<=\bby )|(?<=\bof )|(?<=mid-)|(?<=until )|(?<=since )|(?<=early )|(?<=late )){_MONTH}",
    "any_month": rf"\b{_MONTH}",
    "month_year": rf"(?<![\d./])(?:1[0-2]|0?[1-9])/{_YEAR}",
    "slashed": rf"(?<![\d./]){_TO_31}(?:/{_TO_31}(?:/(?:\d\d){{1,2}})?|[.-]\d\d?[.-]{_YEAR})(?![\d/])",
    "time": rf"(?<![\d.])\d\d?(?::[0-5]\d(?::\d\d)?(?!\d)(?:{_MERIDIEM})?|(?:\.[0-5]\d)?{_MERIDIEM}"
    r"| ?(?:o['’]clock|uhr|点))|\b(?:noon|midday|midnight)\b",
    "duration": rf"(?<![\d.])\d\d?(?: ?h(?:ours?|rs?)?(?:,| and)? ?\d\d?{_MINUTES}(?:{_SECONDS})?|h\d\d"
    rf"|{_MINUTES}{_SECONDS})\b",
    "short_year": r"(?:\b[fc]y ?|(?<![\d'’])['’])\d\d(?![\d'’]|[.,]\d| [a-z]+['’])",
    "quarter": r"\bq[1-4]\b|\b(?:first|second|third|fourth)[ -]quarter\b",
    "weekday": rf"\b(?:{'|'.join(WEEKDAYS)}|tues|thurs|fri|(?-i:Mon|Tue|Wed|Thu|Sat|Sun))(?=s?\b)",
    "version": r"(?<![\d.])\d{1,9}(?:\.\d{1,9}){2,8}",
    "fraction": r"(?:\d{1,3} ?)?[½¼¾]",
    "number": rf"(?:\d{{1,3}}(?:[,'’]\d{{3}}(?!\d)){{1,8}}|\d{{1,40}})(?:\.\d{{1,40}})?"
    rf"(?:e[-+]?\d\d?\b|{_SCALE})?"
    r"|(?<![\w.])\.\d{1,9}",
    "phrase": rf"\b(?:{'|'.join(_PHRASES)})\b",
    "words": rf"\b(?:(?:{_TO_99}[ -])?{_BIG}(?:[ -]{_BIG}|(?<=[dn])(?: and)? {_TO_99}){{0,6}}"
    rf"|{_TO_99}|{'|'.join(_WORDS)})\b",
    "han_number": r"[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,12}",
}
# Left to `re` to compile on first use: that takes milliseconds, and a reply with no marker never needs it.
_FIGURE = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_NEXT_WORD = re.compile(
    r"[*_)]{0,2}[ -]?(?:(?:business|working|calendar|more) )?(per cent|[%$€£]|个月|分钟|小时|[a-z]+|\w)", re.I
)
_PLURAL = re.compile(r"[a-z]{2,}[^sui]s|people|men|women|children|staff|[^ -~]")
_SERIES = re.compile(r"(?<![A-Za-z])(?!USD|EUR|GBP)([A-Z]{1,10})-?\Z")
_PRODUCT = re.compile(r"\b(?:([A-Z][A-Za-z.]{1,20}) v?|(v)(?:ersion )?)\Z")
_REST_OF_RANGE = re.compile(r"(?: ?[–-] ?| to )\d[\d.:]{0,9}(?<![.:])")
_SCALE_AFTER = rf"(?i){_TO}[$€£]?\d[\d.]{{0,9}}({_SCALE})"
_SCALE_BEFORE = rf"(?i)\d({_SCALE})[^\d.\n]{{1,20}}\Z"
_CLOCK = re.compile(r"([01]?\d|2[0-4])(?:(?:\.|(?<=[01][0-8])|(?<=09))([0-5]\d))?")
_DOTTED_DAY = re.compile(rf"({_TO_31})\.(1[0-2]|0?[1-9])")  # as in "14.04."
_CLOCK_BEFORE = re.compile(r"(?:\b(?:at|by|from|until|till?|before|after) |@ ?|\d ?[-–] ?|\d to )\Z", re.IGNORECASE)
# A page's number, and the end of opening hours such as "8-5".
_NOT_A_COUNT = re.compile(r"(?:page=|\b(?:[6-9]|1[01])[-–])\Z")
_CURRENCY_BEFORE = re.compile(r"([$€£]|usd|eur|gbp) ?\Z", re.IGNORECASE)
_GROUPED_ABROAD = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[. \u00a0\u202f]\d{3}){1,5}(?:,\d\d?)?|\d{1,9},\d\d?)(?![\d])")
_SAME_WIDTH = {0xFF10 + digit: str(digit) for digit in range(10)} | {
    0xFF05: "%",
    0xA0: " ",
    0x2009: " ",
    0x202F: " ",
    0x2010: "-",
    0x2011: "-",
}


def find_figures(text: str) -> Iterator[Figure]:
    text = text.translate(_SAME_WIDTH)
    abroad = {}
    for match in _GROUPED_ABROAD.finditer(text):  # "1 200" and "1.200,50": each part may stand for the whole
        whole = Decimal(re.sub(r"[. ]", "", match[0]).replace(",", "."))
        abroad.update(dict.fromkeys(range(*match.span()), whole))
    for match in re.finditer(_FIGURE, text, re.IGNORECASE):
        kind, start, written = match.lastgroup, match.start(), match[0].lower()
        if kind in ("day_first", "month_first", "month", "any_month"):
            for day in _named_days(written):
                yield Figure(start, match[0], (day,), spelled=kind == "any_month")
        elif kind in ("number", "fraction", "words", "han_number"):
            yield _quantity(match, abroad.get(start))
        else:
            readings = tuple(_readings(kind, written))
            yield Figure(start, match[0], readings, spelled=kind == "phrase", product=_product(match))


def unit_of(word: str) -> str:
    return _UNITS.get(word) or _UNITS.get(word.removesuffix("s") if len(word) > 2 else "", "")


def _product(match: re.Match[str]) -> str:
    named = _PRODUCT.search(match.string, max(0, match.start() - 24), match.start())
    return (named[1] or named[2])[:4] if named else ""


def _quantity(match: re.Match[str], abroad: Decimal | None) -> Figure:
    text, start, written = match.string, match.start(), match[0].lower()
    before, is_plain = text[max(0, start - 32) : start], bool(re.fullmatch(r"[\d.]+", written))
    rest = _REST_OF_RANGE.match(text, match.end()) if is_plain else None
    following = _NEXT_WORD.match(text, (rest or match).end())
    word = following[1].lower().replace(" ", "") if following else ""
    currency = _CURRENCY_BEFORE.search(before)
    unit = _UNITS[currency[1].lower()] if currency else unit_of(word)
    noun = unit_of(word) or (word if _PLURAL.fullmatch(word) else "")
    readings = [*_amounts(match.lastgroup, written, unit), *([Amount(abroad, unit)] if abroad else [])]
    # A scale speaks for the figures beside it: "40–60k", "30k, maybe 35".
    if is_plain and not noun:
        scale = re.compile(_SCALE_AFTER).match(text, match.end()) or re.search(_SCALE_BEFORE, before)
        readings += _amounts("number", written + scale[1].lower(), unit) if scale else []
    # Hours with no colon: "at 9", "8-5", "10-20h", "9.30", "0930".
    clock = _CLOCK.fullmatch(written) if not (unit or noun) or word == "h" else None
    if clock and (clock[2] or rest or word == "ish" or _CLOCK_BEFORE.search(before)):
        readings += _readings("time", f"{clock[1]}:{clock[2] or '00'}")
    if not (unit or noun) and text.startswith(".", match.end()) and (day := _DOTTED_DAY.fullmatch(written)):
        readings.append(Day(0, int(day[2]), int(day[1])))
    if re.fullmatch(_YEAR, written) and unit in ("", "year"):
        readings.append(Day(year=int(written)))
    elif word in ("st", "nd", "rd", "th", "日", "号") and written.isdecimal():
        readings.append(Day(day=int(written)))
    if not noun and (_NOT_A_COUNT.search(before) or (following and following[0] in ("C", "F"))):
        noun = "other"
    series, spelled = _SERIES.search(before), match.lastgroup not in ("number", "fraction")
    return Figure(start, match[0], tuple(readings), noun, spelled, series[1] if series else "", _product(match))


def _readings(kind: str | None, written: str) -> Iterator[Day | Amount | str]:
    parts = [int(part) for part in re.findall(r"\d+", written)]
    if kind == "iso":
        yield Day(*parts)
    elif kind == "month_year":
        yield Day(parts[1], parts[0])
    elif kind == "han_date":
        yield Day(*parts) if "年" in written else Day(0, *parts)
    elif kind == "slashed":
        first, second, year = (*parts, 0)[:3]
        year += 2000 if 0 < year < 100 else 0
        yield from (Day(year, month, day) for month, day in ((first, second), (second, first)) if 0 < month <= 12)
        yield written
    elif written == "midnight":
        yield from ("0:00", "24:00")
    elif kind == "time":
        hour, minute = (*parts, 0)[:2] if parts else (12, 0)
        halves = [12] if "p" in written else [0] if "a" in written else [0, 12] if 0 < hour < 12 else []
        seconds = f":{parts[2]:02}" if parts[2:] and parts[2] else ""
        yield from (f"{each}:{minute:02}{seconds}" for each in [hour % 12 + half for half in halves] or [hour])
    elif kind == "duration":
        hours, minutes, rest = (*parts, 0)[:3] if "h" in written else (0, *parts)
        total = Decimal((hours * 60 + minutes) * 60 + rest)
        yield from (Amount(total / 60, "minute"), Amount(total, "second"))
        yield str(parts[0]) + "".join(f":{part:02}" for part in parts[1:])  # as on a stopwatch, or a clock's 9h30
    elif kind == "short_year":
        yield from (Day(century + parts[0]) for century in (2000, 1900))
    elif kind == "quarter":
        yield f"q{parts[0] if parts else _WORDS[written[:-8]]}"
    elif kind == "weekday":
        yield written[:3]
    elif kind == "phrase":
        yield from _converted(_PHRASES[written])
    else:
        yield written


def _named_days(written: str) -> list[Day]:
    """One day, or both ends of "14–16 May"."""
    month = next(number for number, name in enumerate(MONTHS, 1) if name[:3] in written)
    numbers = [int(part) for part in re.findall(r"\d+", written)]
    year = numbers.pop() if numbers and numbers[-1] > 31 else 0
    return [Day(year, month, day) for day in numbers or [0]]


def _amounts(kind: str | None, written: str, unit: str) -> Iterator[Day | Amount | str]:
    if kind == "fraction":
        yield from _converted(Amount(int(written[:-1] or 0) + _FRACTIONS[written[-1]], unit))
        if len(written) == 1:
            yield "{}/{}".format(*_FRACTIONS[written].as_integer_ratio())
        return
    if kind != "number":
        yield from _converted(Amount(_spelled_value(written, kind == "han_number"), unit))
        return
    digits, scale = re.findall(r"([\d.]+(?:e[-+]?\d+)?)[ -]?(\D*)", re.sub(r"[,'’]", "", written))[0]
    yield from _converted(Amount(Decimal(digits) * _SCALES.get(scale, 1), unit))
    if scale in ("m", "b") and not unit:  # also metres, minutes or bytes
        yield Amount(Decimal(digits))
    elif scale == "k" and not unit:  # "ran 5k"
        yield Amount(Decimal(digits), "km")


def _spelled_value(written: str, han: bool) -> Decimal:
    total = group = digit = 0
    for word in written if han else re.findall(r"[a-z]+", written):
        scale = _SCALES.get(word, 0)
        if not scale:
            digit += _HAN_DIGITS.get(word) or _WORDS.get(word, 0)
        elif scale >= (10**4 if han else 10**3):
            total, group, digit = total + (group + digit or 1) * scale, 0, 0
        else:
            group, digit = group + (digit or 1) * scale, 0
    return Decimal(total + group + digit)


def _converted(amount: Amount) -> Iterator[Amount]:
    """`amount`, and the same in each smaller unit: two weeks are 14 days."""
    yield amount
    if amount.unit in _CONVERSIONS:
        factor, unit = _CONVERSIONS[amount.unit]
        yield from _converted(Amount(amount.value * factor, unit))
