"""Solutions that the site has shown to a player. `games.seen` reads and writes them."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.verdict import BOARD_LENGTH


class Seen(models.TextChoices):
    """How a player came to know a deal."""

    SOLVER = "solver"
    REVIEW = "review"
    PASTED = "pasted"
    HINT = "hint"


class Sighting(models.Model):
    """Of a numbered deal, or else of a board, which may turn out to be one."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="sightings", db_index=False)
    deal_number = models.PositiveIntegerField(null=True, blank=True)
    board = models.CharField(max_length=BOARD_LENGTH, blank=True)
    how = models.CharField(max_length=6, choices=Seen)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["player", "deal_number"], name="sightings_by_deal")]

    def __str__(self) -> str:
        return f"{self.deal_number or self.board}, by {self.how}"
