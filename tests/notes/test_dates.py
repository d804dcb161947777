from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sbtui.core.errors import UsageError
from sbtui.notes.dates import find_period, mentioned_days, parse_day

WEDNESDAY = date(2027, 5, 12)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("what happened yesterday?", "2027-05-11", "2027-05-11"),
        ("the day before yesterday", "2027-05-10", "2027-05-10"),
        ("Last week's meetings", "2027-05-03", "2027-05-09"),
        ("next month", "2027-06-01", "2027-06-30"),
        ("last quarter", "2027-01-01", "2027-03-31"),
        ("in the past 3 days", "2027-05-09", "2027-05-12"),
        ("two weeks ago", "2027-04-26", "2027-05-02"),
        ("on Friday", "2027-05-07", "2027-05-07"),
        ("what is due on Friday", "2027-05-14", "2027-05-14"),
        ("last Wednesday", "2027-05-05", "2027-05-05"),
        ("hiring in March", "2027-03-01", "2027-03-31"),
        ("hiring in October", "2026-10-01", "2026-10-31"),
        ("what is planned in October", "2027-10-01", "2027-10-31"),
        ("since March", "2027-03-01", "2027-05-12"),
        ("Jan 19th, 2038", "2038-01-19", "2038-01-19"),
        ("the 3rd of May", "2027-05-03", "2027-05-03"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("in 2025", "2025-01-01", "2025-12-31"),
    ],
)
def test_date_words_name_a_period(text, start, end):
    period = find_period(text, WEDNESDAY)
    assert (str(period.start), str(period.end)) == (start, end)


@pytest.mark.parametrize("text", ["may I ship", "ask Jan", "march on", "2027-13-45", "30 February", "src/today.py"])
def test_other_words_name_none(text):
    assert find_period(text, WEDNESDAY) is None


def test_a_question_about_changes_is_told_apart():
    assert find_period("what changed last week").changed
    assert not find_period("who called last week").changed


def test_a_flag_takes_either_end_of_a_period():
    assert parse_day("March", today=WEDNESDAY) == date(2027, 3, 1)
    assert parse_day("March", end=True, today=WEDNESDAY) == date(2027, 3, 31)
    assert parse_day("2w", today=WEDNESDAY) == date(2027, 4, 28)
    with pytest.raises(UsageError, match="not a date"):
        parse_day("soonish")


def test_mentions_are_read_in_the_usual_forms():
    text = "Due 2027-05-14, moved from 3 May and [[Jan 19th, 2038]]; review in June. May we go?"
    assert mentioned_days(text) == {"2027-05-14", "05-03", "2038-01-19", "06-00"}


DATE_WORDS = "since last next 999 0 31 years ago in may 0000-00 9999-12 week ſept İn"


@given(st.lists(st.sampled_from(DATE_WORDS.split())))
def test_no_run_of_date_words_raises(parts):
    period = find_period(" ".join(parts), WEDNESDAY)
    assert period is None or period.start <= period.end
