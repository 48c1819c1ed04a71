"""A month of one player's dailies."""

from __future__ import annotations

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from django.http import Http404, HttpRequest
from django.utils.dates import WEEKDAYS
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.daily.dates import DAY, FIRST_DAILY
from games.daily.time_zones import rule_of
from games.models import DailyEntry, ForgivenDate

_HEADINGS = (
    # Translators: Monday, over a column of a calendar: one or two letters.
    pgettext_lazy("weekday", "Mo"),
    # Translators: Tuesday, over a column of a calendar: one or two letters.
    pgettext_lazy("weekday", "Tu"),
    # Translators: Wednesday, over a column of a calendar: one or two letters.
    pgettext_lazy("weekday", "We"),
    # Translators: Thursday, over a column of a calendar: one or two letters.
    pgettext_lazy("weekday", "Th"),
    # Translators: Friday, over a column of a calendar: one or two letters.
    pgettext_lazy("weekday", "Fr"),
    # Translators: Saturday, over a column of a calendar: one or two letters.
    pgettext_lazy("weekday", "Sa"),
    # Translators: Sunday, over a column of a calendar: one or two letters.
    pgettext_lazy("weekday", "Su"),
)


@dataclass(frozen=True, slots=True)
class CalendarDay:
    date: date
    is_won: bool
    is_excused: bool
    is_today: bool
    is_playable: bool


@dataclass(frozen=True, slots=True)
class Month:
    """Weeks run from Monday, with `None` for the days of other months."""

    first: date
    weeks: list[list[CalendarDay | None]]
    wins: int
    earlier: date | None
    later: date | None

    @property
    def weekdays(self) -> list[tuple[str, str]]:
        """Each one's name, and its column's heading."""
        return [(str(WEEKDAYS[day]), str(heading)) for day, heading in enumerate(_HEADINGS)]

    @property
    def has_excused(self) -> bool:
        return any(day and day.is_excused for week in self.weeks for day in week)


def month_of(player: Player | None, within: date, today: date) -> Month:
    """The month that holds a date, or the nearest one that has dailies."""
    first = min(max(within, FIRST_DAILY), today).replace(day=1)
    following = (first + DAY * 31).replace(day=1)
    won = won_dates(player, first, following) if player else set()
    excused = excused_dates(player)

    def describe(day: date) -> CalendarDay:
        return CalendarDay(
            day,
            is_won=day in won,
            is_excused=day in excused and day not in won,
            is_today=day == today,
            is_playable=day == today or FIRST_DAILY <= day < today,
        )

    return Month(
        first,
        weeks=[
            [describe(day) if day.month == first.month else None for day in week]
            for week in Calendar().monthdatescalendar(first.year, first.month)
        ],
        wins=len(won),
        earlier=(first - DAY).replace(day=1) if first > FIRST_DAILY else None,
        later=following if following <= today else None,
    )


def won_dates(player: Player, start: date = date.min, stop: date = date.max) -> set[date]:
    entries = DailyEntry.objects.filter(player=player, won=True, date__gte=start, date__lt=stop)
    return set(entries.values_list("date", flat=True))


def excused_dates(player: Player | None) -> set[date]:
    """The dates that break no streak: forgiven by staff, or jumped over by a change of zone."""
    rule = rule_of(player) if player else None
    forgiven = ForgivenDate.objects.values_list("date", flat=True)
    return set(forgiven).union(rule.skipped if rule else ())


def month_asked_for(request: HttpRequest, player: Player | None, usual: date, today: date) -> Month:
    if "month" not in request.GET:
        return month_of(player, usual, today)
    try:
        return month_of(player, date.fromisoformat(f"{request.GET['month']}-01"), today)
    except ValueError:
        raise Http404("A month is written like 2026-05.") from None
