"""A game's position and moves, as plain text to copy."""

from collections.abc import Callable
from itertools import pairwise
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.web.refusals import in_words
from games.daily.secrecy import Withheld, game_to_study
from games.engine.board_text import write_board
from games.engine.moves import Move
from games.engine.notation import move_notation, standard_notation
from games.engine.position import HOME
from games.engine.rules import finish
from games.models import Game


@require_safe
@never_cache
def position_text(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _as_text(request, game_id, lambda game: write_board(game.position))


@require_safe
@never_cache
def moves_text(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _as_text(request, game_id, lambda game: notation_of(game) + "\n")


def notation_of(game: Game) -> str:
    """The game's line, without undone moves. Finish is spelt out, so that a win replays as one."""
    steps = list(game.steps.filter(on_line=True, depth__lte=game.moves).order_by("depth"))
    words = [move_notation(a.position, Move.parse(b.move)) for a, b in pairwise(steps)]
    last = steps[-1].position
    if game.is_won and not last.is_won:
        sweep = [Move(card, HOME) for card in finish(last).sent_home]
        words.append(standard_notation(last, sweep, auto_play=False))
    return " ".join(words)


def _as_text(request: HttpRequest, game_id: UUID, write: Callable[[Game], str]) -> HttpResponse:
    try:
        return in_words(write(game_to_study(game_id, current_player(request))), 200)
    except Withheld as withheld:
        return in_words(str(withheld), 403)
