"""Storing a new game, and leaving the one before it."""

from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max
from django.http import Http404
from django.utils import timezone

from accounts.models import Player
from games.daily.secrecy import daily_claim
from games.engine.deals import deal
from games.engine.position import Position
from games.models import Game, Step
from games.models.game import INSTANT
from games.play.access import game_in_progress
from games.play.errors import IsDaily, Stale, WouldAbandon
from games.progress.records import record_abandon


@transaction.atomic
def start_game(
    player: Player,
    opening: int | Position,
    *,
    daily_date: date | None = None,
    game_id: UUID | None = None,
    abandon: UUID | None = None,
) -> Game:
    """Store a game of a deal number or a pasted board. Asking twice gives the same game.

    Raises `WouldAbandon` if that would cost the player a game in progress other than `abandon`,
    `Stale` if this deal is already in progress, and `IsDaily`.
    """
    # Two tabs starting at once take turns here.
    Player.objects.select_for_update(no_key=True).get(id=player.id)
    if existing := _already_started(player, game_id, daily_date):
        return existing
    game = Game(id=game_id or uuid4(), player=player, daily_date=daily_date)
    if daily_date:
        game.kind, game.clock = Game.Kind.DAILY, game.clock.running(timezone.now())
    elif isinstance(opening, Position):
        game.kind = Game.Kind.PASTED
        _make_way(game, None, abandon)
    else:
        _make_way(game, opening, abandon)
    store_opening(game, opening)
    return game


def store_opening(game: Game, opening: int | Position) -> None:
    """Lay out a new game's cards, and save it."""
    if isinstance(opening, int):
        game.deal_number, opening = opening, deal(opening)
        _date_after_earlier_attempts(game)
    game.opening_board = game.board = str(opening)
    game.save(force_insert=True)
    game.step = Step.objects.create(
        game=game, board=game.board, auto_play=game.player.preferences.auto_play
    )


def _date_after_earlier_attempts(game: Game) -> None:
    """First attempts and rehearsals go by `created_at`, and the server's clock can step back."""
    ahead = game.player.games.filter(deal_number=game.deal_number, created_at__gte=game.created_at)
    if latest := ahead.aggregate(latest=Max("created_at"))["latest"]:
        game.created_at = latest + INSTANT


def _already_started(player: Player, game_id: UUID | None, daily_date: date | None) -> Game | None:
    if daily_date:
        return player.games.filter(kind=Game.Kind.DAILY, daily_date=daily_date).first()
    game = Game.objects.filter(id=game_id).first() if game_id else None
    if game and game.player_id != player.id:
        raise Http404("You have no such game.")
    return game


def _make_way(game: Game, number: int | None, abandon: UUID | None) -> None:
    if number and (day := daily_claim(game.player, number)):
        raise IsDaily(day)
    previous = game_in_progress(game.player, Game.Kind(game.kind), lock=True)
    if previous is None:
        return
    if number and previous.deal_number == number:
        raise Stale(previous)
    if previous.is_at_stake and previous.id != abandon:
        raise WouldAbandon(previous)
    status = Game.Status.ABANDONED if previous.started_at else Game.Status.SET_ASIDE
    previous.end_unwon(status, timezone.now())
    record_abandon(previous)
