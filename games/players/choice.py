"""Choosing between two games in progress, after a merge."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from games.play import branches, game_in_progress


class Choice(NamedTuple):
    from_account: Game
    from_browser: Game


def choice_about(player: Player, game_id: UUID, *, lock: bool = False) -> Choice | None:
    """The choice between a game that a merge set aside and the one in progress, if both remain."""
    games = player.games.select_for_update(no_key=True) if lock else player.games.all()
    waiting = games.filter(pk=game_id, status=Game.Status.SET_ASIDE).first()
    if waiting is None or waiting.other_branches().exclude(status=Game.Status.SET_ASIDE).exists():
        return None
    current = game_in_progress(player, waiting.kind, lock=lock)
    # A game begun since the merge is no part of the question.
    if current is None or waiting.ended_at is None or current.created_at > waiting.ended_at:
        return None
    return Choice(current, waiting)


@transaction.atomic
def take_up(player: Player, game_id: UUID) -> None:
    """Go on with a game that a merge set aside, and set aside the one in progress instead."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    choice = choice_about(player, game_id, lock=True)
    if choice and (played_on := _played_on(choice)):
        branches.choose(player, played_on.id, keep_offline=True)
    elif choice:
        choice.from_account.end_unwon(Game.Status.SET_ASIDE, timezone.now())
        choice.from_browser.version += 1
        branches.take_up(choice.from_browser)


def leave_aside(player: Player, choice: Choice) -> None:
    """Go on with the account's game."""
    if played_on := _played_on(choice):
        branches.choose(player, played_on.id, keep_offline=False)


def _played_on(choice: Choice) -> Game | None:
    """The branch of the guest's game that holds moves which arrived after the merge."""
    return choice.from_browser.other_branches().filter(awaits_choice=True).first()
