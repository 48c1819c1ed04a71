from datetime import date

import pytest
from django.utils import timezone

from games.daily.dates import DAY
from games.daily.deals import (
    NO_REPEAT_WITHIN,
    choose_deal,
    coming_dates,
    deal_of,
    open_dailies,
    store_coming_dailies,
)
from games.engine import catalogue
from games.models import DailyDeal
from tests.support.clock import at
from tests.support.processes import wait_until
from tests.support.racing import at_once

TEN_YEARS = [date(2026, 1, 1) + DAY * n for n in range(NO_REPEAT_WITHIN.days + 1)]


def stored():
    return dict(DailyDeal.objects.values_list("date", "deal_number"))


def test_ten_years_hold_no_repeat_no_table_deal_and_only_deals_that_were_won():
    numbers = {choose_deal(day, "a key") for day in TEN_YEARS}
    assert len(numbers) == len(TEN_YEARS)
    assert min(numbers) > 100
    assert numbers <= set(catalogue.numbers())


def test_the_key_decides():
    alike = sum(choose_deal(day, "a key") == choose_deal(day, "another") for day in TEN_YEARS)
    assert alike < 10


def test_a_new_key_changes_no_stored_daily_and_repeats_none(db, settings):
    day = date(2026, 5, 10)
    would_be = choose_deal(day, settings.DAILY_KEY)
    DailyDeal.objects.create(date=day - NO_REPEAT_WITHIN, deal_number=would_be)
    number = deal_of(day)
    assert number != would_be
    settings.DAILY_KEY = "a new key"
    assert deal_of(day) == number


def test_the_job_stores_a_week_ahead_of_the_earliest_zone(db, time_machine):
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    store_coming_dailies()
    assert {date(2026, 5, day) for day in range(9, 19)} <= set(stored())


def test_without_the_job_a_request_gets_the_same_deal(db, settings):
    store_coming_dailies()
    by_the_job = stored()
    DailyDeal.objects.all().delete()
    settings.SECRET_KEY = "rotated"
    assert {day: deal_of(day) for day in reversed(by_the_job)} == by_the_job


def test_the_open_dailies_cost_no_query_until_they_change(
    db, time_machine, django_assert_num_queries
):
    time_machine.move_to(at("2026-05-10 09:59"), tick=False)
    expected = {deal_of(date(2026, 5, day)): date(2026, 5, day) for day in (9, 10)}
    assert open_dailies() == expected
    with django_assert_num_queries(0):
        open_dailies()
    time_machine.move_to(at("2026-05-10 10:00"), tick=False)
    assert open_dailies() == expected | {deal_of(date(2026, 5, 11)): date(2026, 5, 11)}


@pytest.mark.both_ways
def test_jobs_running_at_once_store_one_deal_a_date(transactional_db, settings):
    at_once(*[store_coming_dailies] * 4)
    assert stored() == {day: choose_deal(day, settings.DAILY_KEY) for day in coming_dates()}


@pytest.mark.both_ways
def test_a_real_scheduler_and_worker_store_the_coming_dailies(scheduled_site, settings):
    """On Postgres these are Celery's beat and worker."""
    day = timezone.now().date() + 8 * DAY
    wait_until(lambda: day in stored(), "the dailies to be stored")
    assert stored()[day] == choose_deal(day, settings.DAILY_KEY)
