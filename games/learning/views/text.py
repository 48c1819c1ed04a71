"""A game's position and moves, as plain text to copy."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.web.refusals import in_words
from games.daily.deals import open_dailies
from games.daily.secrecy import Withheld, game_to_study, is_owner, message_for
from games.engine.board_text import write_board, write_game
from games.engine.moves import Move
from games.engine.notation import notation_under_one_setting
from games.learning.views.warning import note_review
from games.models import Game
from games.packs import steps_of


@require_safe
@never_cache
def position_text(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _as_text(request, game_id, lambda game: write_board(game.position), gives_moves=False)


@require_safe
@never_cache
def moves_text(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Standard notation and nothing else, for programs."""
    return _as_text(request, game_id, lambda game: _moves_of(game)[0] + "\n")


@require_safe
@never_cache
def game_text(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _as_text(request, game_id, notation_of)


def _moves_of(game: Game) -> tuple[str, bool]:
    """The game's line without undone moves, and whether it replays with auto-play on."""
    steps = steps_of(game).values("move", "auto_play", on_line=True)[1 : game.moves + 1]
    moves = [(Move.parse(move), auto_play) for move, auto_play in steps]
    return notation_under_one_setting(game.opening, moves, finishes=game.is_won)


def notation_of(game: Game) -> str:
    """The opening and the moves, as a text that imports. Empty if there is no move."""
    notation, auto_play = _moves_of(game)
    # A daily's number is not given away while others may still play it.
    number = None if game.deal_number in open_dailies() else game.deal_number
    return notation and write_game(number or game.opening, notation, auto_play=auto_play)


def _as_text(
    request: HttpRequest, game_id: UUID, write: Callable[[Game], str], *, gives_moves: bool = True
) -> HttpResponse:
    viewer = current_player(request)
    try:
        game = game_to_study(game_id, viewer)
    except Withheld as withheld:
        return in_words(message_for(request, withheld), 403)
    if gives_moves and not is_owner(viewer, game):
        note_review(request, game)
    return in_words(write(game), 200)
