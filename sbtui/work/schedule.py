"""`cron:` and `interval:` schedules."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sbtui.core.errors import UsageError

UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
LONGEST_S = 366 * UNITS["d"]
_PART = re.compile(r"(\d{1,9}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z]) ?")


@dataclass(frozen=True)
class Cron:
    expression: str

    def after(self, now: float, last_due: float | None, zone: ZoneInfo) -> float:
        """A time that the clocks skip is due as they change, and one that they repeat only the first time."""
        from croniter import croniter

        times = croniter(self.expression, datetime.fromtimestamp(now, zone))
        due = times.get_next(float)
        while datetime.fromtimestamp(due, zone).fold:
            due = times.get_next(float)
        return due


@dataclass(frozen=True)
class Interval:
    seconds: int

    def after(self, now: float, last_due: float | None, zone: ZoneInfo) -> float:
        """It keeps its beat, however late the last run began."""
        return now + self.seconds - (0 if last_due is None else (now - last_due) % self.seconds)


def parse_schedule(text: str) -> Cron | Interval:
    form, _, rest = text.partition(":")
    match form.strip().lower():
        case "interval":
            return Interval(parse_duration(rest))
        case "cron":
            return _cron(" ".join(rest.split()))
    raise UsageError(f"{text} is not a schedule. Write one like 'cron:0 9 * * 1-5' or 'interval:30m'.")


def parse_duration(text: str) -> int:
    """Seconds, from `90`, `30m`, `1h30m` or `2 days`."""
    written = " ".join(text.lower().split())
    written += "s" if written.isdecimal() else ""
    seconds = sum(int(count) * UNITS[unit[0]] for count, unit in _PART.findall(written))
    if _PART.sub("", written) or not 0 < seconds <= LONGEST_S:
        raise UsageError(f"“{text.strip()}” is not a time from a second to a year. Write one like 90s, 1h30m or 2d.")
    return seconds


def _cron(expression: str) -> Cron:
    from croniter import CroniterBadDateError

    # croniter reads a sixth field as seconds, where other programs put them first.
    if len(expression.split()) == 5 or expression.startswith("@"):
        try:
            Cron(expression).after(datetime.now(UTC).timestamp(), None, ZoneInfo("UTC"))
            return Cron(expression)
        except CroniterBadDateError:
            raise UsageError(f"cron:{expression} never comes. Check its day and month.") from None
        except ValueError:
            pass
    raise UsageError(
        f"cron:{expression} is not valid. Give minute, hour, day, month and weekday, in quotes: 'cron:0 9 * * 1-5'."
    )


def time_zone(name: str | None = None) -> ZoneInfo:
    """That zone, or the user's."""
    from tzlocal import get_localzone_name

    try:
        return ZoneInfo(name or get_localzone_name() or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        cause = f"There is no time zone named {name}." if name else "Your time zone could not be found."
        raise UsageError(f"{cause} Give --timezone a name such as Europe/Lisbon.") from None


def local_key(at: float, zone: ZoneInfo) -> str:
    """The local date and time that names a run. Only an interval can fall in the hour that the clocks repeat."""
    moment = datetime.fromtimestamp(at, zone)
    return f"{moment:%Y%m%d-%H%M%S}{'b' if moment.fold else ''}"
