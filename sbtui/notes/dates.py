"""Date words in a question, and the days that a passage names."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from sbtui.core.errors import UsageError

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_MONTH_NUMBER = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_MONTH = "|".join([*MONTHS, "sept", *_MONTH_NUMBER])
_COUNTS = {word: count for count, word in enumerate(NUMBERS)} | {"a": 1, "an": 1, "couple of": 2, "few": 3}
_COUNT = "|".join([r"\d{1,3}", *map(re.escape, _COUNTS)])
_UNIT = "day|week|weekend|month|quarter|year"
_NEAR = {"day before yesterday": -2, "day after tomorrow": 2, "yesterday": -1, "last night": -1, "tomorrow": 1}
_NEAR |= dict.fromkeys(["today", "tonight", "this morning", "this afternoon", "this evening"], 0)
_ORDINAL = "(?:st|nd|rd|th)?"
_PHRASE = rf"""(?<![\w/.-])(?:(?P<since>since)\ )?(?:
      (?P<iso>\d{{4}}-\d\d(?:-\d\d)?)
    | (?P<near>{"|".join(map(re.escape, _NEAR))})
    | (?P<recent>recently|lately)
    | (?:(?:the\ )?(?:last|past|(?P<coming>next|coming))\ (?P<span>{_COUNT})|(?:the\ )?past)
        \ (?P<span_unit>{_UNIT})s?
    | (?P<ago>{_COUNT})\ (?P<ago_unit>{_UNIT})s?\ ago
    | (?P<which>last|this|next)\ (?P<unit>{_UNIT})
    | (?:(?P<which_day>last|this|next|on)\ )?(?P<weekday>{"|".join(WEEKDAYS)})
    | (?:(?P<lead>in|during|from|last|this|next)\ )?(?:(?P<day>\d\d?){_ORDINAL}\ (?:of\ )?)?(?P<month>{_MONTH})
        (?:\.?\ (?P<day_after>\d\d?){_ORDINAL}\b)?(?:,?\ (?P<year>(?:19|20)\d\d))?
    | q(?P<quarter>[1-4])\ (?P<quarter_year>20\d\d)
    | (?:(?:in|during)\ |(?<=since\ ))(?P<whole_year>(?:19|20)\d\d)
)(?:['’]s)?(?![\w/]|[.-]\w)"""
_CHANGED = r"\b(?:chang|updat|edit|modifi|touch)ed\b|\bchanges\b|\bdid \w+ (?:change|update|edit|touch)\b"
_AHEAD = r"\b(?:will|due|upcoming|coming|planned|scheduled|deadlines?|happening|ships?)\b"


@dataclass(frozen=True)
class Period:
    start: date
    end: date
    """The last day, not the one after it."""
    words: str
    rest: str
    """The text without `words`."""
    changed: bool
    """The text asks what changed, so modification times count rather than the notes' dates."""
    bounded: bool = False
    """The text rules out what is earlier, as "after" does. "Due this week" takes in what is overdue."""


def find_period(text: str, today: date | None = None) -> Period | None:
    """The first period that `text` names. Weeks start on Monday."""
    today = today or date.today()
    for match in re.finditer(_PHRASE, text, re.IGNORECASE | re.VERBOSE):
        found = {key: value.casefold() for key, value in match.groupdict().items() if value}
        ahead = bool(re.search(_AHEAD, text, re.IGNORECASE)) and "since" not in found
        try:
            days = _days(found, today, ahead, signed=match[0] == text.strip() or _follows_bound(text, match.start()))
        except (ValueError, OverflowError, KeyError):  # no such day
            continue
        if days:
            rest = f"{text[: match.start()].rstrip()} {text[match.end() :].lstrip()}".strip()
            end = max(today, days[0]) if "since" in found else days[1]
            return Period(days[0], end, match[0], rest, bool(re.search(_CHANGED, text, re.IGNORECASE)))
    return None


def parse_day(text: str, end: bool = False, today: date | None = None) -> date:
    """A day as typed after a flag. Of a longer period it is the first day, or with `end` the last."""
    typed = " ".join(text.split())
    if short := re.fullmatch(r"(\d{1,3})([dw])", typed):
        return (today or date.today()) - timedelta(days=int(short[1]) * (7 if short[2] == "w" else 1))
    period = find_period(f"in {typed}" if typed.isdigit() else typed, today)
    if not period or period.rest:
        raise UsageError(f"{text!r} is not a date. Try 2027-05-14, 2027-05, yesterday, 'last week' or 7d.")
    return period.end if end else period.start


def _follows_bound(text: str, start: int) -> bool:
    return text[max(0, start - 10) : start].lower().endswith(("before ", "until ", "between ", "due by ", "due after "))


def _days(found: dict[str, str], today: date, ahead: bool, signed: bool) -> tuple[date, date] | None:
    step = {"last": -1, "this": 0, "next": 1}
    if iso := found.get("iso"):
        return _unit(date.fromisoformat(f"{iso}-01"[:10]), "day" if len(iso) == 10 else "month", 0)
    if "near" in found:
        return _unit(today, "day", _NEAR[found["near"]])
    if "recent" in found:
        return today - timedelta(days=14), today
    if unit := found.get("span_unit"):
        days = {"day": 1, "week": 7, "weekend": 7, "month": 30, "quarter": 91, "year": 365}[unit]
        length = timedelta(days=days * _count(found.get("span", "1")))
        return (today, today + length) if "coming" in found else (today - length, today)
    if "ago" in found:
        return _unit(today, found["ago_unit"], -_count(found["ago"]))
    if "unit" in found:
        return _unit(today, found["unit"], step[found["which"]])
    if "weekday" in found:
        offset = WEEKDAYS.index(found["weekday"]) - today.weekday()
        back, forward = -(-offset % 7), offset % 7
        offsets = {"last": back or -7, "this": offset, "next": forward or 7}
        return _unit(today, "day", offsets.get(found.get("which_day", ""), forward if ahead else back))
    if "quarter" in found:
        return _unit(date(int(found["quarter_year"]), int(found["quarter"]) * 3, 1), "quarter", 0)
    if "whole_year" in found:
        return _unit(date(int(found["whole_year"]), 1, 1), "year", 0)
    # "May", "march" and "Jan" are also words and names, so a month needs a sign that it is one.
    if len(found) == 1 and not signed and (found["month"] in ("may", "march") or found["month"] not in MONTHS):
        return None
    return _month(found, today, ahead)


def _month(found: dict[str, str], today: date, ahead: bool) -> tuple[date, date]:
    month, day = _MONTH_NUMBER[found["month"][:3]], found.get("day") or found.get("day_after")
    lead = found.get("lead")
    if "year" in found:
        year = int(found["year"])
    elif lead == "this":
        year = today.year
    elif lead == "next":
        year = today.year + (month <= today.month)
    elif lead == "last":
        year = today.year - (month >= today.month)
    elif ahead:
        year = today.year + (month < today.month)
    else:
        year = today.year - (month > today.month)
    return _unit(date(year, month, int(day or 1)), "day" if day else "month", 0)


def _count(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS[word]


def _unit(day: date, unit: str, step: int) -> tuple[date, date]:
    """The day, week, month… that is `step` of them on from the one that holds `day`."""
    if unit == "day":
        return day + timedelta(days=step), day + timedelta(days=step)
    if unit.startswith("week"):
        monday = day + timedelta(days=7 * step - day.weekday())
        return monday + timedelta(days=5 if unit == "weekend" else 0), monday + timedelta(days=6)
    size = {"month": 1, "quarter": 3, "year": 12}[unit]
    first = ((day.year * 12 + day.month - 1) // size + step) * size
    after = first + size
    return date(first // 12, first % 12 + 1, 1), date(after // 12, after % 12 + 1, 1) - timedelta(days=1)


@cache
def _mention_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    # Each begins with a rare character, which lets the engine skip most of the text.
    month = "|".join(name.capitalize() for name in _MONTH.split("|"))
    named = rf"({month})\b(?:\.? (\d\d?){_ORDINAL}\b)?(?:,? ((?:19|20)\d\d)\b)?"
    return re.compile(r"-(?<=(\d{4})-)([01]\d-[0-3]\d)(?!\d)"), re.compile(named)


def mentioned_days(text: str) -> set[str]:
    """As `2027-05-14`, or `05-14` if no year is given. A month with no day has the day `00`."""
    iso, named = _mention_patterns()
    days = {f"{year}-{rest}" for year, rest in iso.findall(text)}
    for match in named.finditer(text):
        month, day, year = match.groups()
        before = re.search(rf"\b(\d\d?){_ORDINAL} (?:of )?$|\b[Ii]n $", text[max(0, match.start() - 9) : match.start()])
        if day or year or before:
            day = day or (before and before[1]) or 0
            days.add(f"{year + '-' if year else ''}{_MONTH_NUMBER[month[:3].lower()]:02}-{int(day):02}")
    return days
