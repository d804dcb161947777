"""Dates as notes and their file names give them."""

import re
from datetime import date

from sbtui.notes.dates import MONTHS
from sbtui.notes.readers.frontmatter import first
from sbtui.notes.readers.parsed import Properties

_MONTHS = [name[:3] for name in MONTHS]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|2\d)\d\d)"
# 01/02/2026 is left out: it means another day in each half of the world.
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<!\d){_YEAR}[-_./年](?P<month>\d\d?)[-_./月](?P<day>\d\d?)(?!\d)",
        r"(?<![^\W_])(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\d{4}|\d{6})?(?!\d)",
        rf"\b{_MONTH} {_DAY},? {_YEAR}\b",
        rf"\b{_DAY}\.? {_MONTH},? {_YEAR}\b",
    )
]
_DATED_FOLDERS = re.compile(r"(?:^|/)(\d{4})/(\d\d)(?:[-_ ][^/]*)?/(\d\d)(?:[-_ ][^/]*)?\.\w+$")


def date_in(text: str) -> date | None:
    """The date that a short text such as a property or a file name gives, if it is a real one."""
    for form in _FORMS:
        if match := form.search(text[:300]):
            month = match["month"].lower()
            try:
                number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
                return date(int(match["year"]), number, int(match["day"]))
            except ValueError:
                continue
    return None


def note_date(properties: Properties, path: str) -> date | None:
    written = (first(properties, key) for key in ("date", "created", "date created", "created_at", "published"))
    folders = _DATED_FOLDERS.search(path)
    texts = [*written, path.rpartition("/")[2], "-".join(folders.groups()) if folders else ""]
    return next((found for text in texts if text and (found := date_in(text))), None)
