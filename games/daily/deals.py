"""Which deal each date gets. Once stored, that never changes."""

import hmac
from collections.abc import Container
from datetime import date, timedelta
from functools import lru_cache

from django.conf import settings
from django.utils import timezone

from core.jobs import Queue, job
from games.daily.dates import DAY, dates_between, latest_open_date, open_dates
from games.engine import catalogue
from games.engine.deals import DEAL_TABLE
from games.models import DailyDeal

DAYS_AHEAD = 10
NO_REPEAT_WITHIN = timedelta(days=3653)
# A prime above ten years of days, so that a fallback is never a nearby date's own deal.
_SECOND_CHOICE_STRIDE = 3989


def choose_deal(day: date, key: str, taken: Container[int] = ()) -> int:
    """The dates walk through the catalogue in an order that only the key gives away.

    One lap takes 87 years. So `taken` only comes into it if the key or the catalogue has changed.
    """
    order = _shuffled_deals(key)
    choices = (
        order[(day.toordinal() + attempt * _SECOND_CHOICE_STRIDE) % len(order)]
        for attempt in range(len(order))
    )
    return next(number for number in choices if number not in taken)


@lru_cache(maxsize=2)
def _shuffled_deals(key: str) -> list[int]:
    # Everyone has practised the deal table.
    numbers = (number for number in catalogue.numbers() if number not in DEAL_TABLE)
    secret = key.encode()
    return sorted(numbers, key=lambda number: hmac.digest(secret, b"%d" % number, "sha256"))


def deal_of(day: date) -> int:
    """The deal of a date, stored now if it was not yet."""
    if stored := DailyDeal.objects.filter(date=day).first():
        return stored.deal_number
    # Without the date itself, two requests that store it at once choose the same deal.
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


def coming_dates() -> tuple[date, ...]:
    """The open dates, and `DAYS_AHEAD` more."""
    dates = open_dates(timezone.now())
    return dates + dates_between(dates[-1], dates[-1] + DAY * (DAYS_AHEAD + 1))


def coming_deals() -> set[int]:
    """The deals of the open dailies, and of those stored for later."""
    stored = DailyDeal.objects.filter(date__gt=latest_open_date())
    return {*open_dailies(), *stored.values_list("deal_number", flat=True)}


@job(Queue.SLOW, every=timedelta(hours=1))
def store_coming_dailies() -> None:
    for day in coming_dates():
        deal_of(day)
