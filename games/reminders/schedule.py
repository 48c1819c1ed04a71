"""Turning the reminder on and off, and when it is next due."""

import secrets
from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from core.mail import withdraw_mail
from games.daily.dates import DAY
from games.daily.time_zones import Day, days_moved, keep_zone
from games.models import DailyEntry, PlayerZone, Reminder
from games.totals import progress_changed

TOPIC = "reminder"


def next_time(hour: int, zone: str, now: datetime) -> datetime:
    """An hour that daylight saving skips comes an hour late, and one that it repeats comes once.

    >>> next_time(18, "Asia/Tokyo", datetime(2026, 5, 1, 9, tzinfo=UTC))
    datetime.datetime(2026, 5, 2, 9, 0, tzinfo=datetime.timezone.utc)
    """
    today = now.astimezone(ZoneInfo(zone)).date()
    times = (datetime.combine(day, time(hour), ZoneInfo(zone)) for day in (today, today + DAY))
    return next(each.astimezone(UTC) for each in times if each.astimezone(UTC) > now)


@transaction.atomic
def turn_on(player: Player, hour: int, day: Day, origin: str) -> None:
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    keep_zone(player, day)
    due_at = next_time(hour, day.browser_zone, timezone.now())
    wish = {"hour": hour, "due_at": due_at, "origin": origin}
    first_time = wish | {"token": secrets.token_urlsafe(24)}
    Reminder.objects.update_or_create(player=player, defaults=wish, create_defaults=first_time)


@transaction.atomic
def turn_off(player_id: int) -> None:
    Reminder.objects.filter(player=player_id).update(hour=None, due_at=None)
    withdraw_mail(player_id, TOPIC)


@receiver(days_moved)
def _follow_the_players_clock(player: Player, **_: Any) -> None:
    reminder = Reminder.objects.select_for_update().filter(player=player).first()
    if reminder and reminder.hour is not None:
        zone = PlayerZone.objects.get(player=player).browser_zone
        reminder.due_at = next_time(reminder.hour, zone, timezone.now())
        reminder.save(update_fields=["due_at"])


@receiver(progress_changed)
def _withdraw_once_won(player: Player, deal_numbers: list[int] | None, **_: Any) -> None:
    """A reminder may still be waiting for the mail server."""
    reminded = DailyEntry.objects.filter(player=player, date=F("player__reminder__last_date"))
    if not player.is_guest and deal_numbers != [] and reminded.filter(won=True).exists():
        withdraw_mail(player.pk, TOPIC)
