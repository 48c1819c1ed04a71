"""Standings and their counts, which are derived and can be rebuilt."""

from __future__ import annotations

from datetime import datetime

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.models import Result


class Standing(models.Model):
    """A listed player's row on one leaderboard. Only `upkeep` and `bulk` write these."""

    board = models.CharField(max_length=40)
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    points = models.PositiveIntegerField()
    # The leaderboard's whole order in one column, best first. See `leaderboards.ordering`.
    sort_key = models.BinaryField()
    result = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="+")
    lapses_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["board", "sort_key"], name="standings_in_order"),
            models.Index(
                fields=["board", "lapses_at"],
                condition=Q(lapses_at__isnull=False),
                name="standings_that_lapse",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "board"], name="one_standing_per_board")
        ]

    def __str__(self) -> str:
        return f"{self.points} on {self.board}"

    def has_lapsed(self, now: datetime) -> bool:
        return self.lapses_at is not None and self.lapses_at <= now


class Band(models.Model):
    """How many standings on a leaderboard have these points, so that a rank counts no rows."""

    board = models.CharField(max_length=40)
    points = models.PositiveIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "points"], name="one_band")]

    def __str__(self) -> str:
        return f"{self.players} with {self.points} on {self.board}"
