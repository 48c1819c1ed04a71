"""The ways in which a command can fail. Each leaves everything as it was."""

from datetime import date

from django.utils.translation import gettext, gettext_noop

from games.models import Game

MOVED_ON = gettext_noop("This game moved on in another tab or on another device.")


class Refused(Exception):
    """The command is not allowed now. The message tells the player why, in their language."""


class Stale(Exception):
    """The command was made on a board that has since changed. `game` is the one to show."""

    def __init__(self, game: Game) -> None:
        super().__init__(gettext(MOVED_ON))
        self.game = game


class WouldAbandon(Exception):
    """Starting a game would abandon `game`, and the player has not agreed to that."""

    def __init__(self, game: Game) -> None:
        super().__init__(f"{game} is still in progress.")
        self.game = game


class IsDaily(Exception):
    """The deal is a daily that this player has yet to win, so it can only be played as that."""

    def __init__(self, day: date) -> None:
        super().__init__("That deal is a daily deal.")
        self.day = day
