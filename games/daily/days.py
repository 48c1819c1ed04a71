"""The stored dailies."""

from datetime import date
from functools import lru_cache

from django.conf import settings
from django.utils import timezone

from games.daily.choice import NO_REPEAT_WITHIN, choose_deal
from games.daily.dates import DAY, dates_between, open_dates
from games.models import DailyDeal

# The archive must stop somewhere: a date one lap of the catalogue ago has tomorrow's deal.
FIRST_DAILY = date(2026, 1, 1)
DAYS_AHEAD = 10


def deal_of(day: date) -> int:
    """The deal of a date, stored now if it was not yet."""
    if stored := DailyDeal.objects.filter(date=day).first():
        return stored.deal_number
    # Leaving the date itself out gives the same choice to two who store it at once.
    nearby = DailyDeal.objects.exclude(date=day).filter(
        date__range=(day - NO_REPEAT_WITHIN, day + NO_REPEAT_WITHIN)
    )
    number = choose_deal(day, settings.DAILY_KEY, set(nearby.values_list("deal_number", flat=True)))
    stored, _ = DailyDeal.objects.get_or_create(date=day, defaults={"deal_number": number})
    return stored.deal_number


def open_dailies() -> dict[int, date]:
    """The date of each open daily, by its deal's number."""
    return dict(_dailies_of(open_dates(timezone.now())))


@lru_cache(maxsize=1)
def _dailies_of(dates: tuple[date, ...]) -> dict[int, date]:
    return {deal_of(day): day for day in dates}


def latest_open_date() -> date:
    return open_dates(timezone.now())[-1]


def coming_dates() -> tuple[date, ...]:
    """The open dates, and `DAYS_AHEAD` more."""
    dates = open_dates(timezone.now())
    return dates + dates_between(dates[-1], dates[-1] + DAY * (DAYS_AHEAD + 1))


def coming_deals() -> set[int]:
    """The deals of the open dailies, and of those stored for later."""
    stored = DailyDeal.objects.filter(date__gt=latest_open_date())
    return {*open_dailies(), *stored.values_list("deal_number", flat=True)}
