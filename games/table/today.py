"""Today's daily and the streak, as `{% today player %}` shows them on the table.

The page is also told what time and a win will change, so that js/table/today.js can keep them
true without asking again.
"""

from datetime import datetime

from django import template
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.daily.calendar import excused_dates, won_dates
from games.daily.streaks import count_streak
from games.daily.time_zones import DayRule, rule_of
from games.models import DailyEntry
from games.totals import progress_of

register = template.Library()


@register.inclusion_tag("table/today.html")
def today(player: Player | None, *, is_known: bool) -> dict[str, object]:
    """The offline table knows nothing of its player, and is filled in from the device."""
    return {"today": today_of(player or None) if is_known else None}


def today_of(player: Player | None) -> dict[str, object]:
    """static/js/table/today.js describes the fields."""
    now = timezone.now()
    # A player has a rule from their first daily on. Until then, any zone gives the same answer.
    rule = (rule_of(player) if player else None) or DayRule()
    day = rule.today(now)
    entries = list(DailyEntry.objects.filter(player=player, deadline__gt=now)) if player else []
    begun = next((entry for entry in entries if entry.date == day), None)
    progress = progress_of(player)
    return {
        "state": "new" if begun is None else "won" if begun.won else "playing",
        "ends": _in_milliseconds(rule.end_of(day)),
        "streak": progress.current_daily_streak,
        "streakEnds": _in_milliseconds(progress.daily_streak_until or now),
        "unwon": [
            _if_won(entry, rule) | {"isToday": entry is begun} for entry in entries if not entry.won
        ],
        "now": _in_milliseconds(now),
    }


def _if_won(entry: DailyEntry, rule: DayRule) -> dict[str, object]:
    streak = count_streak({entry.date, *won_dates(entry.player)}, excused_dates(entry.player))
    return {
        "link": reverse("daily_on", args=[entry.date]),
        "deadline": _in_milliseconds(entry.deadline),
        "streak": streak.length,
        "streakEnds": _in_milliseconds(rule.end_of(streak.due or entry.date)),
    }


def _in_milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
