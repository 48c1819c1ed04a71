"""Won games, and each player's totals. Change them inside `games.totals.changing_progress`."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.models.game import Game
from games.models.sighting import Seen


class Result(models.Model):
    """The figures of a won game on a numbered deal."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    # Made-up players have results without games.
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="result")
    deal_number = models.PositiveIntegerField()
    daily_date = models.DateField(null=True, blank=True, help_text="Only on a ranked daily.")
    first_attempt = models.BooleanField()
    seen = models.CharField(max_length=6, choices=Seen, blank=True, help_text="Before the win.")
    score = models.PositiveSmallIntegerField()
    seconds = models.PositiveIntegerField()
    moves = models.PositiveIntegerField()
    undos = models.PositiveIntegerField()
    hints = models.PositiveIntegerField()
    stars = models.PositiveSmallIntegerField()
    in_the_dark = models.BooleanField(default=False)
    steady_light = models.BooleanField(default=False)
    awaits_solver = models.BooleanField(default=False, help_text="For par or Steady light.")
    # Each is a `kind` and a `name`, which is a code: see `games.progress.firsts`.
    firsts = models.JSONField(default=list, blank=True, help_text="Records and unlocks it earned.")
    won_at = models.DateTimeField()
    unranked = models.BooleanField(default=False, help_text="Its game says why.")
    hidden = models.BooleanField(default=False, help_text="Staff keep this entry off the boards.")

    class Meta:
        indexes = [
            models.Index(fields=["player", "deal_number"], name="results_by_deal"),
            models.Index(
                fields=["won_at"], condition=Q(awaits_solver=True), name="results_awaiting_solver"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "daily_date"], name="one_result_per_daily")
        ]

    def __str__(self) -> str:
        return f"Deal {self.deal_number}: {self.score} points"

    @property
    def unassisted(self) -> bool:
        return not self.undos and not self.hints


class Progress(models.Model):
    """A player's totals. Ranks and unlocks follow from those that never fall."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="progress")

    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    abandoned = models.PositiveIntegerField(default=0)
    win_streak = models.PositiveIntegerField(default=0)
    longest_win_streak = models.PositiveIntegerField(default=0)

    # Counted from the player's results.
    stars = models.PositiveIntegerField(default=0)
    table_solved = models.PositiveSmallIntegerField(default=0)
    deals_won = models.PositiveIntegerField(default=0)
    best_seconds = models.PositiveIntegerField(null=True, blank=True)
    fewest_moves = models.PositiveIntegerField(null=True, blank=True)
    steady_lights = models.PositiveIntegerField(default=0)
    dark_wins = models.PositiveIntegerField(default=0)
    last_won_at = models.DateTimeField(null=True, blank=True)
    week = models.DateField(null=True, blank=True, help_text="The last win's Monday, in UTC.")
    week_deals_won = models.PositiveIntegerField(default=0)

    # Counted from the player's dailies.
    daily_streak = models.PositiveIntegerField(default=0)
    daily_streak_until = models.DateTimeField(null=True, blank=True, help_text="When it lapses.")
    longest_daily_streak = models.PositiveIntegerField(default=0)

    told_of_accounts = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "progress"

    def __str__(self) -> str:
        return f"{self.stars} stars"

    @property
    def current_daily_streak(self) -> int:
        until = self.daily_streak_until
        return self.daily_streak if until and timezone.now() < until else 0

    @property
    def owes_account_note(self) -> bool:
        """Whether this is a guest with a streak to lose, not yet told that accounts keep it."""
        return not self.told_of_accounts and self.current_daily_streak > 0 and self.player.is_guest

    @property
    def win_rate(self) -> int | None:
        """The percentage of ended games that were won. Only a perfect record is 100."""
        ended = self.won + self.abandoned
        return min(round(100 * self.won / ended), 99 if self.abandoned else 100) if ended else None
