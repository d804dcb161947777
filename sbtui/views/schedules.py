"""Schedules in words."""

import calendar
import re


def schedule_words(schedule: str) -> str:
    """The usual schedules in words, and any other as it is written."""
    if not (found := re.fullmatch(r"cron: ?(\d\d?) (\d\d?) \* \* (\*|1-5|[0-7])", schedule)):
        return "by hand" if schedule == "manual" else schedule.replace("interval:", "every ")
    days = {"*": "daily", "1-5": "weekdays"}.get(found[3]) or f"{calendar.day_name[int(found[3]) - 1]}s"
    return f"{days} at {int(found[2]):02}:{int(found[1]):02}"
