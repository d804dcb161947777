"""Times, as short as they can be."""

from datetime import date, datetime


def clock(at: float) -> str:
    moment = datetime.fromtimestamp(at)
    return f"{moment:%H:%M}" if moment.date() == date.today() else f"{moment:%Y-%m-%d %H:%M}"


def duration(milliseconds: int) -> str:
    return f"{milliseconds}ms" if milliseconds < 1000 else f"{milliseconds / 1000:.1f}s"
