"""When each date's daily opens and closes, for the world as a whole."""

from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

# The archive must stop somewhere: a date one lap of the catalogue ago has tomorrow's deal.
FIRST_DAILY = date(2026, 1, 1)

DAY = timedelta(days=1)
GRACE = timedelta(hours=6)
FIRST_ZONE = timezone(timedelta(hours=14))
LAST_ZONE = timezone(timedelta(hours=-12))


def midnight(day: date, zone: tzinfo) -> datetime:
    """The instant at which a date begins, in UTC, so that adding hours to it is exact."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


def opens_at(day: date) -> datetime:
    return midnight(day, FIRST_ZONE)


def closes_at(day: date) -> datetime:
    return midnight(day + DAY, LAST_ZONE) + GRACE


def open_dates(now: datetime) -> tuple[date, ...]:
    """The two or three dates whose daily someone, somewhere, can still be ranked on."""
    first = (now - GRACE).astimezone(LAST_ZONE).date()
    return dates_between(first - DAY, now.astimezone(FIRST_ZONE).date() + DAY)


def dates_between(before: date, after: date) -> tuple[date, ...]:
    return tuple(before + DAY * step for step in range(1, (after - before).days))


def latest_open_date() -> date:
    return open_dates(datetime.now(UTC))[-1]
