"""Leagues, and who is in them. Change them with the league's row locked."""

from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from accounts.name_rules import HIDDEN_NAME, LONGEST_STORED_NAME
from leaderboards.models.participant import TOKEN_LENGTH, Participant, new_token


class League(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_STORED_NAME)
    name_hidden = models.BooleanField(default=False)
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)
    open_week = models.DateField(db_index=True, help_text="The first Monday with no winner yet.")
    # A number is never given twice, so that a page left open cannot remove a newcomer.
    last_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(HIDDEN_NAME) if self.name_hidden else self.name


class Membership(Participant):
    league = models.ForeignKey(League, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships", db_index=False)
    is_owner = models.BooleanField(default=False)
    challenges_seen_to = models.DateTimeField(null=True, help_text="Later ones are news.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["player", "league"], name="one_membership"),
            models.UniqueConstraint(fields=["league", "number"], name="members_in_order"),
            models.UniqueConstraint(
                fields=["league"], condition=Q(is_owner=True), name="one_owner"
            ),
        ]


class Removal(models.Model):
    """Keeps a removed member from coming back by the link that they already have."""

    league = models.ForeignKey(League, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Removed from {self.league}"


class WeekWin(models.Model):
    """Stored, so that a winner who leaves does not hand the week to someone else."""

    league = models.ForeignKey(League, models.CASCADE, related_name="week_wins")
    week = models.DateField()
    member = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="week_wins")
    points = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Week of {self.week}"
