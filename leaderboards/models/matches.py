"""Matches, their seats, the stock of cards for them, and ratings."""

from datetime import datetime, timedelta
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from accounts.models import Player
from games.models import Game
from games.models.verdict import BOARD_LENGTH
from leaderboards.models.leagues import League
from leaderboards.models.participant import TOKEN_LENGTH, Participant, new_token

MOST_SEATS = 8
PROVISIONAL_GAMES = 10
# openskill's defaults for a newcomer, and how its scale is shown.
FIRST_MU, FIRST_SIGMA = 25.0, 25 / 3
FIRST_POINTS, POINTS_PER_MU = 1000, 40


class Shuffle(models.Model):
    """Cards that a worker has won, and that nobody has seen."""

    board = models.CharField(max_length=BOARD_LENGTH)
    difficulty = models.CharField(max_length=6, db_index=True)

    def __str__(self) -> str:
        return f"A shuffle, {self.difficulty}"


class Match(models.Model):
    """Lock its row to add or start a seat, or to end it. Its host is its first seat."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    board = models.CharField(max_length=BOARD_LENGTH)
    fingerprint = models.BinaryField()
    difficulty = models.CharField(max_length=6)
    has_light = models.BooleanField(default=False)
    is_rated = models.BooleanField(default=False)
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="matches")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    created_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(null=True, help_text="The last moment to start. Not if rated.")
    ended_at = models.DateTimeField(null=True)
    results = models.PositiveSmallIntegerField(default=0, help_text="Seats that have finished.")
    waiting_mu = models.FloatField(null=True, help_text="While a rated game has no opponent.")
    paired_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(ended_at=None), name="matches_open"),
            models.Index(
                fields=["waiting_mu"],
                condition=Q(waiting_mu__isnull=False),
                name="waiting_by_rating",
            ),
            models.Index(
                fields=["created_at"], condition=Q(waiting_mu__isnull=False), name="waiting_by_age"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Rated game") if self.is_rated else pgettext("noun", "Challenge")

    @property
    def capacity(self) -> int:
        return 2 if self.is_rated else MOST_SEATS

    @property
    def is_open(self) -> bool:
        """Whether an attempt can still be started."""
        return self.ended_at is None and (self.closes_at is None or timezone.now() < self.closes_at)


class Seat(Participant):
    """One player's attempt. It keeps its own result, which outlives the player and their game."""

    class Outcome(models.TextChoices):
        WON = "won"
        RESIGNED = "resigned"
        OUT_OF_TIME = "out_of_time"

    INVITED = -1

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="seat")
    among_strangers = models.BooleanField(default=False, help_text="Named only if listed.")
    present_at = models.DateTimeField(null=True)
    race_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    results_seen = models.SmallIntegerField(default=0, help_text="Or `INVITED`.")

    outcome = models.CharField(max_length=11, choices=Outcome, blank=True)
    tenths = models.PositiveIntegerField(default=0, help_text="Of a second, at the end.")
    most_home = models.PositiveSmallIntegerField(default=0)
    track = models.JSONField(default=list, help_text="[tenths, cards home] at each change.")
    awaits_settling = models.BooleanField(default=False)

    # The rating at Start, which stands in for a player who has been deleted since.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    points_before = models.PositiveIntegerField(null=True)
    points_after = models.PositiveIntegerField(null=True)

    # `leaderboards.matches.access.named_seats` sets it.
    is_listed = False

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["started_at"], condition=Q(outcome=""), name="seats_in_play"),
            models.Index(
                fields=["match"], condition=Q(awaits_settling=True), name="seats_to_settle"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "match"], name="one_attempt_each"),
            models.UniqueConstraint(fields=["match", "number"], name="seats_in_order"),
        ]

    @property
    def shows_display_name(self) -> bool:
        return self.is_listed or not self.among_strangers

    @property
    def is_playing(self) -> bool:
        return self.started_at is not None and not self.outcome

    @property
    def has_won(self) -> bool:
        return self.outcome == self.Outcome.WON

    @property
    def merit(self) -> tuple[bool, int]:
        """Lower is better: wins by time, then the rest by the most cards they had home."""
        return not self.has_won, self.tenths if self.has_won else -self.most_home

    @property
    def points_gained(self) -> int:
        return (self.points_after or 0) - (self.points_before or 0)


class Rating(models.Model):
    LISTED_FOR = timedelta(days=30)

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    games = models.PositiveIntegerField(default=0)
    last_played_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.points)

    @property
    def points(self) -> int:
        """From `mu` alone, so that a loss never raises it."""
        return max(1, round(FIRST_POINTS + POINTS_PER_MU * (self.mu - FIRST_MU)))

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def lapses_at(self) -> datetime:
        return self.last_played_at + self.LISTED_FOR
