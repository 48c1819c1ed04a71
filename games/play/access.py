"""Finding a player's own games."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404

from accounts.models import Player
from core.db import rows
from games.daily.attempts import expire_if_due
from games.models import Event, Game
from games.models.kinds import MATCH_TIME


def game_for(player: Player | None, game_id: UUID, *, lock: bool = False) -> Game:
    """The player's game. Raises `Http404` alike for another's game and for none.

    With `lock`, raises `Player.DoesNotExist` if the player has been deleted or merged meanwhile.
    """
    game = player and rows.find(Game, id=game_id, player_id=player.id, lock=lock)
    if player and not game and lock:
        # A 404 makes a device drop its moves, and the game may just have gone to an account.
        Player.objects.get(id=player.id)
    if not player or not game:
        raise Http404("You have no such game.")
    game.player = player
    if game.is_out_of_time and not lock:
        with transaction.atomic():
            return game_for(player, game_id, lock=True)
    if game.is_out_of_time:
        game.end_unwon(Game.Status.SET_ASIDE, game.created_at + MATCH_TIME)
    elif lock and game.is_playing and game.terms.has_deadline:
        expire_if_due(game)
    return game


def game_in_progress(
    player: Player | None, kind: str = Game.Kind.ORDINARY, *, lock: bool = False
) -> Game | None:
    if player is None:
        return None
    games = player.games.filter(kind=kind, status=Game.Status.PLAYING).order_by("-created_at")
    return (games.select_for_update(no_key=True) if lock else games).first()


def games_in_progress(player: Player | None) -> dict[Game, datetime]:
    """Each with when it was last played, and the latest first."""
    if player is None:
        return {}
    played = Event.objects.filter(game=OuterRef("pk")).exclude(kind=Event.Kind.LIGHT)
    games = player.games.filter(status=Game.Status.PLAYING).annotate(
        played_at=Coalesce(Subquery(played.order_by("-number").values("at")[:1]), "created_at")
    )
    return {
        game: game.played_at for game in games.order_by("-played_at") if not game.is_out_of_time
    }
