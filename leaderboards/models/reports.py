"""Reports of names."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.name_rules import LONGEST_STORED_NAME
from leaderboards.models.leagues import League


class Report(models.Model):
    """One player's complaint about another's display name or nickname, or their league's name."""

    class Reason(models.TextChoices):
        # Translators: “It” is a name, here and in the other reasons for reporting one.
        OFFENSIVE = "offensive", gettext_lazy("It is offensive")
        IMPERSONATION = "impersonation", gettext_lazy("It pretends to be someone else")
        PRIVATE = "private", gettext_lazy("It gives away private details")
        ADVERTISING = "advertising", gettext_lazy("It is an advertisement")

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made")
    reported = models.ForeignKey(Player, models.CASCADE, related_name="reports_received")
    name = models.CharField("name when reported", max_length=LONGEST_STORED_NAME)
    league = models.ForeignKey(League, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=20, choices=Reason)
    created_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Report of {self.name}"
