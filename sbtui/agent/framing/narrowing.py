"""The words that narrow a list by something other than its topic: a folder, a priority, one end of a period."""

import re
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from sbtui.notes.dates import Period, find_period

# By the argument of a list tool that each gives. With no group, it is a switch.
_OF_ANY = {"path": r"\bin (?:the |my )?([\w./-]+) folder\b"}
_OF_TASKS = {
    "priority": r"\b(high|medium|low)[ -]priority\b",
    "in_progress": r"\bin[ -]progress\b",
    "undated": r"\b(?:no|without|(?:do not|don't) have)(?: an?)? (?:due dates?|deadlines?|dates?)\b|\bundated\b",
}
_EXCLUDES = (
    r"(?:\bnot|n't|\bwithout|\bexcept|\bexcluding|\bother than)\b"
    r"(?! to\b|(?: i| we| yet| been){0,3} (?:done|finish|complet|tick|clos))|#\S+ or #"
)
_DAY = timedelta(days=1)


def narrowing_of(text: str, of_tasks: bool) -> tuple[dict[str, Any], str]:
    """The arguments that `text` gives, and the rest of it."""
    arguments: dict[str, Any] = {}
    for name, pattern in (_OF_ANY | _OF_TASKS if of_tasks else _OF_ANY).items():
        if found := re.search(pattern, text, re.IGNORECASE):
            arguments[name] = found[1].lower() if found.lastindex else True
            text = text.replace(found[0], " ")
    return arguments, text


def excludes(text: str) -> bool:
    """Whether `text` asks for what something lacks, or for either of two tags. No list tool can give that."""
    return bool(re.search(_EXCLUDES, text, re.IGNORECASE))


def with_bounds(period: Period, text: str) -> Period:
    """Makes "March" of "before March", "after March" or "from March to May" what is meant. An open end is extreme."""
    before, _, after = text.partition(period.words)
    lead = re.search(r"\b(before|after|until|till|by|between)(?: the)? $", before, re.IGNORECASE)
    word = lead[1].lower() if lead else ""
    joined = re.match(r" (?:to|until|through|and) " if word == "between" else r" (?:to|until|through) ", after)
    if joined and (last := _period_at_start(after[joined.end() :], period.start)):
        words = f"{period.words}{joined[0]}{last.words}"
        return replace(period, end=last.end, words=words, rest=text.replace(words, " "), bounded=True)
    if word == "after" and period.end < date.max:
        return replace(period, start=period.end + _DAY, end=date.max, bounded=True)
    if word == "before" and period.start > date.min:
        return replace(period, start=date.min, end=period.start - _DAY)
    return replace(period, start=date.min) if word in ("until", "till", "by") else period


def _period_at_start(text: str, earliest: date) -> Period | None:
    """A bare month or weekday is the first one from `earliest` on."""
    for found in (find_period(f"in {text}"), find_period(f"due in {text}", earliest)):
        words = found.words.removeprefix("in ") if found else ""
        if found and found.end >= earliest and text.startswith(words):
            return replace(found, words=words)
    return None
