"""The daily streak, always worked out afresh from the dates won."""

from collections.abc import Container, Iterable
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from core.jobs import Queue, job
from games.daily.calendar import excused_dates, won_dates
from games.daily.dates import DAY
from games.daily.time_zones import DayRule, days_moved, move_deadline, rule_of
from games.models import DailyEntry, ForgivenDate, Progress
from games.totals import changing_progress

# A change of zone moves the clock by 26 hours at most.
_MOST_DATES_SKIPPED = 2


class Streak(NamedTuple):
    """The latest run of wins, the longest, and the date that must be won for the run to go on."""

    length: int = 0
    longest: int = 0
    due: date | None = None


def count_streak(won: Iterable[date], excused: Container[date] = ()) -> Streak:
    """An excused date that was not won neither adds to a run nor ends it.

    >>> count_streak([date(2026, 5, 1), date(2026, 5, 3)], excused=[date(2026, 5, 2)])
    Streak(length=2, longest=2, due=datetime.date(2026, 5, 4))
    """
    streak = Streak()
    for day in sorted(won):
        length = streak.length + 1 if streak.due and day <= streak.due else 1
        due = day + DAY
        while due in excused:
            due += DAY
        streak = Streak(length, max(length, streak.longest), due)
    return streak


def recount_streak(progress: Progress) -> None:
    player = progress.player
    won, excused = won_dates(player), excused_dates(player)
    streak = count_streak(won, excused)
    progress.daily_streak = streak.length
    # Winning today's daily does not reset the streak while yesterday's can still be won.
    unfinished = DailyEntry.objects.filter(player=player, won=False, deadline__gt=timezone.now())
    for day in unfinished.values_list("date", flat=True):
        waiting = count_streak((each for each in won if each < day), excused)
        if waiting.due == day:
            progress.daily_streak = max(progress.daily_streak, waiting.length)
    progress.daily_streak_until = _last_chance(player, streak.due) if streak.due else None
    # Unlocks depend on this, so it stays even if staff take back a forgiven date.
    progress.longest_daily_streak = max(progress.longest_daily_streak, streak.longest)


def streak_on(progress: Progress, day: date) -> int:
    """The streak as the win of that date left it."""
    won = won_dates(progress.player)
    # The latest win may belong to a streak whose previous daily can still be won.
    if progress.current_daily_streak and day == max(won, default=None):
        return progress.current_daily_streak
    so_far = (each for each in won if each <= day)
    return count_streak(so_far, excused_dates(progress.player)).length


def _last_chance(player: Player, due: date) -> datetime:
    if begun := DailyEntry.objects.filter(player=player, date=due).first():
        return begun.deadline
    now = timezone.now()
    rule = rule_of(player) or DayRule()
    # A missed date stays missed, even in a new zone where it is still going on.
    return rule.end_of(due) if due >= rule.today(now) else min(rule.end_of(due), now)


def refresh_streak(player: Player) -> None:
    with changing_progress(player, deal_numbers=[]) as progress:
        recount_streak(progress)


@job(Queue.SLOW)
def recount_streaks_around(iso_date: str) -> None:
    """Count again for everyone whose streak depends on whether this date is forgiven."""
    day = date.fromisoformat(iso_date)
    forgiven = set(ForgivenDate.objects.values_list("date", flat=True))
    earliest, slack = day, _MOST_DATES_SKIPPED + 1
    while slack and earliest > date.min:
        earliest -= DAY
        slack -= earliest not in forgiven
    winners = DailyEntry.objects.filter(won=True, date__gte=earliest, date__lt=day)
    for player_id in list(winners.values_list("player", flat=True).distinct()):
        with transaction.atomic():
            if player := Player.objects.select_for_update(no_key=True).filter(pk=player_id).first():
                refresh_streak(player)


@receiver(days_moved)
def _follow_moved_days(player: Player, **_: Any) -> None:
    with changing_progress(player, deal_numbers=[]) as progress:
        move_deadline(player)
        recount_streak(progress)
