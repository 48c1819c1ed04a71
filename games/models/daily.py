"""The dailies, and each player's days."""

from datetime import date

from django.db import models

from accounts.models import Player


class DailyDeal(models.Model):
    date = models.DateField(primary_key=True)
    deal_number = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Daily of {self.date}"


class ForgivenDate(models.Model):
    """A date on which no streak breaks, as after an outage."""

    date = models.DateField(primary_key=True)
    reason = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return str(self.date)


class PlayerZone(models.Model):
    """A player's zone, stored at their first daily or reminder. See `games.daily.time_zones`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="zone")
    browser_zone = models.CharField(max_length=64)
    day_zone = models.CharField(max_length=64, help_text="The browser's zone, or UTC by choice.")
    held = models.DateField(null=True, blank=True)
    held_until = models.DateTimeField(null=True, blank=True)
    skipped = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.day_zone

    @property
    def skipped_dates(self) -> frozenset[date]:
        return frozenset(map(date.fromisoformat, self.skipped))

    @skipped_dates.setter
    def skipped_dates(self, dates: frozenset[date]) -> None:
        self.skipped = sorted(day.isoformat() for day in dates)


class DailyEntry(models.Model):
    """A daily that a player began on its day. The ranked game has the same `daily_date`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="dailies", db_index=False)
    date = models.DateField(db_index=True)
    deadline = models.DateTimeField()
    # After a merge this may be a win by the game that is not the ranked one.
    won = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "daily entries"
        constraints = [
            models.UniqueConstraint(fields=["player", "date"], name="one_entry_per_daily")
        ]

    def __str__(self) -> str:
        return f"Daily of {self.date}"
