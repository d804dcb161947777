"""Automations, on a clock that the tests move."""

import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from sbtui.agent.sessions import list_sessions
from sbtui.core.config import config_path
from sbtui.core.errors import SbError, UsageError
from sbtui.store import background
from sbtui.store.automations import changing, get_automation
from sbtui.store.background import latest_jobs
from sbtui.work import automations
from sbtui.work.automations import create_automation, fire_due
from sbtui.work.request import make_request
from sbtui.work.runner import run_here
from sbtui.work.schedule import parse_duration, parse_schedule, time_zone
from tests.support.jobs import HOSTED
from tests.support.model_server import Reply

NEW_YORK = ZoneInfo("America/New_York")


class Clock:
    def __init__(self, monkeypatch):
        self.now = time.time()
        monkeypatch.setattr(time, "time", lambda: self.now)

    def set(self, text):
        self.now = datetime.fromisoformat(text).replace(tzinfo=NEW_YORK).timestamp()

    def live(self, step_minutes=10, **span):
        """Lets time pass with a worker awake, whose jobs take no time. Returns when it started them."""
        end, started = self.now + timedelta(**span).total_seconds(), []
        while self.now < end:
            self.now += 60 * step_minutes
            fire_due(self.now)
            for one in background.open_jobs(self.now):
                started.append(f"{datetime.fromtimestamp(self.now, NEW_YORK):%d %H:%M %Z}")
                with background.changing(one.id) as job:
                    job.status, job.closed = "completed", True
        return started


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def create(schedule, **choices):
    return create_automation(schedule, request=make_request("open loops", choices), timezone=NEW_YORK.key).id


@pytest.mark.parametrize(
    ("schedule", "start", "expected"),
    [
        ("cron:30 2 * * *", "2027-03-13", ["13 02:30 EST", "14 03:00 EDT", "15 02:30 EDT"]),
        ("cron:30 1 * * *", "2027-11-06", ["06 01:30 EDT", "07 01:30 EDT", "08 01:30 EST"]),
        ("cron:30 2 * * *", "2027-11-06", ["06 02:30 EDT", "07 02:30 EST", "08 02:30 EST"]),
        ("cron:0 9 * * *", "2027-03-13", ["13 09:00 EST", "14 09:00 EDT", "15 09:00 EDT"]),
        ("cron:0 9 * * *", "2027-11-06", ["06 09:00 EDT", "07 09:00 EST", "08 09:00 EST"]),
        ("cron:0 9 * * 1-5", "2027-01-08", ["08 09:00 EST"]),
    ],
)
def test_a_clock_change_neither_doubles_nor_drops_a_run(clock, schedule, start, expected):
    clock.set(start)
    create(schedule)
    assert clock.live(hours=70) == expected


def test_an_interval_keeps_its_beat_through_the_repeated_hour(clock):
    clock.set("2027-11-07 00:30")
    create("interval:1h")
    assert clock.live(hours=3) == ["07 01:30 EDT", "07 01:30 EST", "07 02:30 EST"]


@pytest.mark.parametrize("schedule", ["cron:0 9 * * *", "interval:1d"])
def test_three_days_asleep_give_one_catch_up(clock, schedule):
    clock.set("2027-01-04 09:00")
    create(schedule)
    clock.set("2027-01-07 15:00")
    assert clock.live(days=1) == ["07 15:10 EST", "08 09:00 EST"]


def test_a_slow_job_does_not_overlap_itself(clock):
    made = create("interval:1m")
    for _ in range(5):
        clock.now += 60
        fire_due(clock.now)
    assert len(latest_jobs(9)) == 1
    with pytest.raises(SbError, match="not over"):
        automations.run_automation(made)
    assert len(clock.live(step_minutes=1, minutes=3)) == 3


def test_a_run_that_waits_past_the_next_one_delays_it_and_does_not_drop_it(clock):
    clock.set("2027-01-04 08:00")
    create("cron:0 9 * * *")
    for moment in ("2027-01-04 09:00", "2027-01-05 09:00"):
        clock.set(moment)
        fire_due(clock.now)
    assert clock.live(hours=1) == ["05 09:10 EST", "05 09:20 EST"]


def test_a_crash_before_the_schedule_moved_on_doubles_nothing(clock):
    made = create("interval:1h")
    before = get_automation(made)
    clock.live(hours=1)
    with changing(made) as automation:
        automation.next_run_at, automation.last_run_id = before.next_run_at, ""
    assert clock.live(minutes=30) == [] and len(latest_jobs(9)) == 1


def test_pause_resume_run_and_delete(clock):
    clock.set("2027-01-04 08:00")
    made = create("cron:0 9 * * *")
    automations.pause_automation(made)
    assert clock.live(days=2) == []
    automations.run_automation(made)
    automations.resume_automation(made)
    assert clock.live(hours=2) == ["06 08:10 EST", "06 09:00 EST"]
    automations.delete_automation(made)
    assert clock.live(days=1) == [] and len(latest_jobs(9)) == 2


def test_one_that_cannot_start_says_why_and_holds_up_no_other(clock):
    broken = create_automation("interval:1h", kind="unheard-of").id
    create("interval:1h")
    assert len(clock.live(hours=2)) == 2 and "unheard-of" in get_automation(broken).problem


async def test_a_job_on_a_paid_model_stops_at_the_daily_cap(clock, model_server, notes):
    config_path().write_text("health: {max_daily_cost_usd: 0.25}\n")
    model_server.script(Reply("Done.", prompt_tokens=40_000))
    clock.now = datetime.now().replace(hour=1, minute=0).timestamp()
    create("interval:1h", **HOSTED)
    for _ in range(6):
        clock.now += 3600
        await run_here()
    assert [job.status for job in latest_jobs(9)] == ["waiting", *["completed"] * 3] and len(model_server.requests) == 3
    assert datetime.fromtimestamp(latest_jobs(1)[0].expires_at).hour == 0


def test_the_zone_is_the_users(monkeypatch):
    import tzlocal

    with monkeypatch.context() as abroad:
        abroad.setenv("TZ", "Asia/Kolkata")
        tzlocal.reload_localzone()
        assert time_zone().key == "Asia/Kolkata"
    tzlocal.reload_localzone()
    with pytest.raises(UsageError, match="no time zone"):
        time_zone("../Mars")


def test_durations():
    assert list(map(parse_duration, ["90", "30m", "1h30m", " 2 Days ", "1h 5s"])) == [90, 1800, 5400, 172_800, 3605]


@pytest.mark.parametrize(
    "text",
    [
        *("daily", "cron:", "cron:0 9 * *", "cron:61 * * * *", "cron:0 0 30 2 *", "cron:* * * * * *", "cron:@never"),
        *("interval:", "interval:0", "interval:-5m", "interval:1.5h", "interval:1month", "interval:9999999999999d"),
    ],
)
def test_a_wrong_schedule_is_refused(text):
    with pytest.raises(UsageError):
        parse_schedule(text)


def test_routine_sessions_do_not_crowd_the_list(clock):
    own = background.enqueue(make_request("my own goal", {}))
    background.enqueue(make_request("a role", {}), kind="workforce", group_id="run_1")
    automation_id = create("interval:10m")
    clock.live(hours=1)
    latest = get_automation(automation_id).last_run_id
    assert len(latest_jobs(20)) > 6
    assert {session.id for session in list_sessions(with_background=True).sessions} == {own.id, latest}
