from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.daily.dates import DAY, GRACE, closes_at, open_dates, opens_at
from games.daily.time_zones import DayRule
from tests.support.clock import at

EAST, WEST = "Pacific/Kiritimati", "Etc/GMT+12"
ZONES = (EAST, WEST, "UTC", "Europe/London", "America/Santiago", "America/Havana", "Asia/Kathmandu")
TICK = timedelta(microseconds=1)


def test_a_daily_is_open_from_its_start_at_utc_plus_14_until_six_hours_after_its_end_at_minus_12():
    day = date(2026, 5, 10)
    assert (opens_at(day), closes_at(day)) == (at("2026-05-09 10:00"), at("2026-05-11 18:00"))
    assert day not in open_dates(opens_at(day) - TICK)
    assert day in open_dates(opens_at(day))
    assert day in open_dates(closes_at(day) - TICK)
    assert day not in open_dates(closes_at(day))


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/London", date(2026, 3, 29), 23),
        ("Europe/London", date(2026, 10, 25), 25),
        ("America/Santiago", date(2026, 9, 6), 23),  # Midnight never comes: 00:00 is 01:00.
        ("America/Havana", date(2026, 11, 1), 25),  # Midnight comes twice.
        ("Australia/Lord_Howe", date(2026, 10, 4), 23.5),
        (EAST, date(2026, 5, 10), 24),
        (WEST, date(2026, 5, 10), 24),
    ],
)
def test_a_day_runs_from_one_local_midnight_to_the_next(zone, day, hours):
    rule = DayRule(zone)
    start, end = rule.end_of(day - DAY), rule.end_of(day)
    assert end - start == timedelta(hours=hours)
    moments = (start - TICK, start, end - TICK, end)
    assert [rule.today(moment) for moment in moments] == [day - DAY, day, day, day + DAY]


def test_moving_east_waits_for_the_day_to_end():
    rule = DayRule("Europe/London").moved_to("Asia/Tokyo", at("2026-01-10 20:00"))
    assert rule.today(at("2026-01-10 23:59")) == date(2026, 1, 10)
    assert rule.today(at("2026-01-11 00:00")) == date(2026, 1, 11)
    assert rule.end_of(date(2026, 1, 11)) == at("2026-01-12 00:00", "Asia/Tokyo")
    assert not rule.skipped


def test_moving_west_never_brings_back_a_date():
    rule = DayRule(EAST).moved_to(WEST, at("2026-01-10 00:30", EAST))
    assert rule.today(at("2026-01-11 00:30", EAST)) == date(2026, 1, 10)
    assert rule.end_of(date(2026, 1, 10)) == at("2026-01-11 00:00", WEST)


def test_a_date_jumped_over_is_noted_unless_the_change_is_taken_back():
    rule = DayRule(WEST).moved_to(EAST, at("2026-01-10 12:00", WEST))
    assert rule.today(at("2026-01-11 00:00", WEST)) == date(2026, 1, 12)
    assert rule.skipped == {date(2026, 1, 11)}
    assert not rule.moved_to(WEST, at("2026-01-10 13:00", WEST)).skipped


@given(
    st.datetimes(datetime(2026, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    st.sampled_from(ZONES),
    st.lists(st.tuples(st.integers(0, 30 * 60), st.sampled_from(ZONES)), max_size=12),
)
def test_no_run_of_changes_gains_or_loses_a_day(now, zone, changes):
    rule = DayRule(zone)
    seen = [rule.today(now)]
    for minutes, next_zone in changes:
        later = now + timedelta(minutes=minutes)
        while (end := rule.end_of(seen[-1])) <= later:
            assert rule.today(end - TICK) == seen[-1]
            seen.append(rule.today(end))
        now, rule = later, rule.moved_to(next_zone, later)
        assert rule.today(now) == seen[-1]
        assert opens_at(seen[-1]) <= now
        assert now + GRACE < rule.end_of(seen[-1]) + GRACE <= closes_at(seen[-1])
    every_date = {seen[0] + DAY * n for n in range((seen[-1] - seen[0]).days + 1)}
    assert seen == sorted(set(seen))
    assert every_date - set(seen) == {day for day in rule.skipped if day <= seen[-1]}
