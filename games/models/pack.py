"""What is kept of a finished game's steps and events."""

from django.db import models

from games.models.game import Game


class Pack(models.Model):
    """Read and write it through `games.packs`. It has two parts, as most readers need only one."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="pack")
    steps = models.BinaryField()
    log = models.BinaryField()

    def __str__(self) -> str:
        return f"Pack of {self.game}"
