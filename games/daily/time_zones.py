"""A player's time zone, and so which date is their today."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from accounts.players import current_player, preferences_of
from games.daily.dates import DAY, GRACE, dates_between, midnight
from games.models import DailyEntry, PlayerZone

ZONE_COOKIE = "zone"

# Sent with `player`, inside the transaction, when the ends of their days have moved.
days_moved = Signal()


@dataclass(frozen=True, slots=True)
class DayRule:
    """Which date it is for one player.

    After a change of zone the date is `held` until the moment it was going to end, and for as
    long after that as the new zone is behind it. `skipped` are the dates that changes jumped over.
    """

    zone: str = "UTC"
    held: date | None = None
    held_until: datetime | None = None
    skipped: frozenset[date] = frozenset()

    def today(self, now: datetime) -> date:
        local = now.astimezone(ZoneInfo(self.zone)).date()
        if self.held is None or self.held_until is None:
            return local
        return self.held if now < self.held_until else max(local, self.held)

    def end_of(self, day: date) -> datetime:
        """When today, or a later date, ends."""
        end = midnight(day + DAY, ZoneInfo(self.zone))
        return max(end, self.held_until) if self.held_until else end

    def moved_to(self, zone: str, now: datetime) -> DayRule:
        if zone == self.zone:
            return self
        today = self.today(now)
        # A second change before the first takes effect replaces it.
        until = self.held_until if self.held_until and now < self.held_until else self.end_of(today)
        jumped = dates_between(today, until.astimezone(ZoneInfo(zone)).date())
        skipped = {day for day in self.skipped if day < today}.union(jumped)
        return DayRule(zone, today, until, frozenset(skipped))


@dataclass(frozen=True, slots=True)
class Day:
    """One visitor's today."""

    date: date
    rule: DayRule
    browser_zone: str
    # Before the browser has said where it is, UTC stands in.
    is_guessed: bool

    @property
    def ends_at(self) -> datetime:
        return self.rule.end_of(self.date)

    @property
    def deadline(self) -> datetime:
        return self.ends_at + GRACE


def day_of(request: HttpRequest) -> Day:
    """The visitor's today. Takes note of a change of zone, or of the start-of-day setting."""
    player = current_player(request)
    stored = PlayerZone.objects.filter(player=player).first() if player else None
    browser_zone = request.COOKIES.get(ZONE_COOKIE, "")
    is_reported = browser_zone in _known_zones()
    if not is_reported:
        browser_zone = stored.browser_zone if stored else "UTC"
    day_zone = "UTC" if preferences_of(request).utc_day else browser_zone

    rule = rule_in(stored) if stored else DayRule(day_zone)
    if stored and (stored.browser_zone, stored.day_zone) != (browser_zone, day_zone):
        rule = change_zone(stored.player, day_zone, browser_zone)
    return Day(rule.today(timezone.now()), rule, browser_zone, not (is_reported or stored))


def rule_of(player: Player) -> DayRule | None:
    """A player's rule for days, or `None` before their first daily or reminder."""
    stored = PlayerZone.objects.filter(player=player).first()
    return rule_in(stored) if stored else None


def rule_in(stored: PlayerZone) -> DayRule:
    return DayRule(stored.day_zone, stored.held, stored.held_until, stored.skipped_dates)


def keep_zone(player: Player, day: Day) -> None:
    """Store the player's zone, unless one is stored already."""
    PlayerZone.objects.get_or_create(
        player=player, defaults={"browser_zone": day.browser_zone, "day_zone": day.rule.zone}
    )


@transaction.atomic
def change_zone(player: Player, day_zone: str, browser_zone: str) -> DayRule:
    now = timezone.now()
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    stored = PlayerZone.objects.filter(player=player).first()
    if stored is None:  # Merged or deleted since the request began.
        return DayRule(day_zone)
    rule = rule_in(stored).moved_to(day_zone, now)
    stored.browser_zone, stored.day_zone = browser_zone, rule.zone
    stored.held, stored.held_until, stored.skipped_dates = rule.held, rule.held_until, rule.skipped
    stored.save()
    days_moved.send(PlayerZone, player=player)
    return rule


def move_deadline(player: Player) -> None:
    """Keep the grace of today's daily at six hours after today's end, wherever that now is."""
    if rule := rule_of(player):
        today = rule.today(timezone.now())
        entry = DailyEntry.objects.filter(player=player, date=today)
        entry.update(deadline=rule.end_of(today) + GRACE)


@cache
def _known_zones() -> frozenset[str]:
    return frozenset(available_timezones())
