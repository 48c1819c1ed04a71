"""What leagues and matches share: a secret link, and players who go by a nickname."""

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from accounts.name_rules import HIDDEN_NAME, LONGEST_STORED_NAME

TOKEN_LENGTH = 32


def new_token() -> str:
    """In hex, because chat programs leave a final dash or underscore out of a link."""
    return secrets.token_hex(TOKEN_LENGTH // 2)


class Participant(models.Model):
    """A player in one league or match. Without a nickname they go by their display name."""

    player: Player | None
    number = models.PositiveIntegerField(help_text="In the order of joining.")
    nickname = models.CharField(max_length=LONGEST_STORED_NAME, blank=True)
    nickname_hidden = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.nickname:
            return str(HIDDEN_NAME) if self.nickname_hidden else self.nickname
        if self.player is None:
            # Translators: In place of the name of a player who deleted their account.
            return gettext("A former player")
        if self.shows_display_name and self.player.public_name:
            return str(self.player.public_name)
        # Translators: The name of a player who chose none. Their gender is not known.
        return gettext("Player %(number)s") % {"number": self.number}

    @property
    def chosen_name(self) -> str:
        """The name, if the player chose it and others can see it."""
        if self.nickname:
            return "" if self.nickname_hidden else self.nickname
        if self.player is None or self.player.name_hidden or not self.shows_display_name:
            return ""
        return self.player.display_name

    @property
    def shows_display_name(self) -> bool:
        return True
