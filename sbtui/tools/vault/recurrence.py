"""When a repeating task is next due, by the rules of Obsidian's Tasks plugin and of Logseq and Org."""

import calendar
import re
from datetime import date, datetime, time
from typing import Any

from dateutil import rrule
from dateutil.relativedelta import relativedelta

from sbtui.core.errors import SbError

_FREQUENCIES: dict[str, Any] = {"day": rrule.DAILY, "week": rrule.WEEKLY, "month": rrule.MONTHLY, "year": rrule.YEARLY}
_DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTHS = [name.lower() for name in calendar.month_name]
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_EVERY = re.compile(r"every (?:(other|[1-9]\d{0,2}) )?(?:(day|week|month|year)s?\b)?(.*)")
_ORG_UNITS = {"d": "day", "w": "week", "m": "month", "y": "year"}


def next_by_tasks(rule: str, last: date) -> date:
    """The first day after `last` by a rule such as `every 2 weeks on Monday`."""
    unknown = SbError(f"sb cannot work out when “{rule}” is next due. Complete this task in Obsidian.")
    if not (every := _EVERY.fullmatch(" ".join(rule.lower().replace(",", " ").split()))):
        raise unknown
    interval, unit = 2 if every[1] == "other" else int(every[1] or 1), every[2]
    words = [word for word in every[3].split() if word not in ("on", "the", "and", "in", "of", "day")]
    if unit and not words:
        return last + _span(unit, interval)
    weekdays: list[Any] = []
    months, days = list[int](), list[int]()
    for word in words:
        if word in ("weekday", "weekdays"):
            weekdays += rrule.weekdays[:5]
        elif word.removesuffix("s") in _DAYS:
            weekday = rrule.weekdays[_DAYS.index(word.removesuffix("s"))]
            weekdays += [weekday(place) for place in days] or [weekday]
            days = []
        elif word in _MONTHS:
            months.append(_MONTHS.index(word))
        elif word == "last":
            # "2nd last Friday" counts from the end; "1st and last" names two days.
            days.append(-days.pop() if days and " and last" not in every[3] else -1)
        elif number := re.fullmatch(r"([1-9]|[12]\d|3[01])(?:st|nd|rd|th)?", word):
            days.append(int(number[1]))
        elif word in _PLACES:
            days.append(_PLACES[word])
        else:
            raise unknown
    start = datetime.combine(last, time())
    try:
        following = rrule.rrule(
            _FREQUENCIES[unit or ("year" if months else "week")],
            dtstart=start,
            interval=interval,
            until=start + relativedelta(years=interval + 30),
            byweekday=weekdays or None,
            bymonth=months or None,
            bymonthday=days or None,
        ).after(start)
    except (ValueError, IndexError):
        raise unknown from None
    if not following:
        raise unknown
    return date(following.year, following.month, following.day)


def next_by_repeater(kind: str, count: int, unit: str, last: date, today: date) -> date:
    """`+` steps once, `++` steps on to a day after today, and `.+` counts from today."""
    if unit not in _ORG_UNITS or not count:
        raise SbError(f"sb cannot work out when “{kind}{count}{unit}” is next due. Complete this task in its own app.")
    start, steps = today if kind == ".+" else last, 1
    while (day := start + _span(_ORG_UNITS[unit], count * steps)) <= today and kind == "++":
        steps += 1
    return day


def _span(unit: str, count: int) -> relativedelta:
    return relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]
