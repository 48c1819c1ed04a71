"""Storing a new game, and leaving the one before it."""

from uuid import UUID, uuid4

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from accounts.models import Player
from games.daily.secrecy import unfinished_daily
from games.engine.position import Position
from games.models import Game
from games.play.access import game_in_progress
from games.play.errors import IsDaily, Stale, WouldAbandon


@transaction.atomic
def start_game(
    player: Player,
    opening: int | Position,
    *,
    game_id: UUID | None = None,
    abandon: UUID | None = None,
) -> Game:
    """Store a game of a deal number or a pasted board. Asking twice gives the same game.

    Raises `WouldAbandon` if that would cost the player a game in progress other than `abandon`,
    `Stale` if this deal is already in progress, and `IsDaily`.
    """
    # Two tabs starting at once take turns here.
    Player.objects.select_for_update(no_key=True).get(id=player.id)
    if game_id and (existing := Game.objects.filter(id=game_id).first()):
        if existing.player_id != player.id:
            raise Http404("You have no such game.")
        return existing
    number = opening if isinstance(opening, int) else None
    kind = Game.Kind.ORDINARY if number else Game.Kind.PASTED
    game = Game(id=game_id or uuid4(), player=player, kind=kind)
    _make_way(game, number, abandon)
    game.store_opening(opening)
    return game


def _make_way(game: Game, number: int | None, abandon: UUID | None) -> None:
    if number and (day := unfinished_daily(game.player, number)):
        raise IsDaily(day)
    previous = game_in_progress(game.player, game.kind, lock=True)
    if previous is None:
        return
    if number and previous.deal_number == number:
        raise Stale(previous)
    if previous.is_at_stake and previous.id != abandon:
        raise WouldAbandon(previous)
    status = Game.Status.ABANDONED if previous.started_at else Game.Status.SET_ASIDE
    previous.end_unwon(status, timezone.now())
