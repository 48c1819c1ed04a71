"""A league's weeks, which run from Monday to Sunday by the dailies' dates, and their winners."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from core.jobs import Queue, job
from games.daily.dates import open_dates
from games.models import Result
from leaderboards.models import League, WeekWin

WEEK = timedelta(weeks=1)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def crown_due_weeks(league: League) -> None:
    """Store the winners of each week whose last daily has closed. Lock the league first."""
    while league.open_week < _first_open_week():
        week = league.open_week
        totals = dict(
            Result.objects.filter(
                player__memberships__league=league,
                daily_date__gte=week,
                daily_date__lt=week + WEEK,
                hidden=False,
            )
            .values_list("player__memberships")
            .annotate(Sum("score"))
        )
        best = max(totals.values(), default=0)
        WeekWin.objects.bulk_create(
            WeekWin(league=league, week=week, member_id=member, points=points)
            for member, points in totals.items()
            if points == best
        )
        league.open_week += WEEK
        league.save(update_fields=["open_week"])


def catch_up(league: League) -> None:
    """For a page that is opened before the job has reached its league."""
    if league.open_week < _first_open_week():
        with transaction.atomic():
            if locked := League.objects.select_for_update(no_key=True).filter(pk=league.pk).first():
                crown_due_weeks(locked)
                league.open_week = locked.open_week


@job(Queue.SLOW, every=timedelta(hours=1))
def crown_all_weeks() -> None:
    for league in list(League.objects.filter(open_week__lt=_first_open_week())):
        catch_up(league)


def _first_open_week() -> date:
    return monday_of(open_dates(timezone.now())[0])
