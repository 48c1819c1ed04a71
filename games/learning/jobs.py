"""The slow queue's work for reviews, puzzles and the solver page, and asking for it.

Long work is done in short turns, each queueing the next, so that other jobs get in between. The
pages that wait for it ask again as they poll, which revives a job that was lost.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from core.db import rows
from core.jobs import Queue, enqueue, job, keep_asking
from core.jobs.turns import TURN_SECONDS, turn_timer
from games.engine.position import Position
from games.engine.verdicts import Polish
from games.learning.reviewing import advance_review
from games.learning.turning_points import advance_puzzles
from games.light import settle_position
from games.models import Game, Review

PATIENCE = timedelta(seconds=30)


def ask_for_review(game: Game) -> bool:
    """Returns whether an answer can be expected, as all the `ask_for` functions do."""
    return _ask(game, "asked_at", work_on_review)


def ask_for_puzzles(player_id: int) -> bool:
    """Start on the player's latest game that has not been looked through. Others follow it."""
    game = games_awaiting_puzzles(player_id).order_by("-created_at").first()
    return game is None or _ask(game, "puzzles_asked_at", work_on_puzzles)


def ask_for_solution(position: Position, *, auto_play: bool) -> bool:
    key = f"solving:{auto_play:d}:{position.key}"
    note = partial(cache.set, key, timeout=PATIENCE.total_seconds())
    return keep_asking(
        solve_board, str(position), auto_play, asked_at=cache.get(key), patience=PATIENCE, note=note
    )


def games_awaiting_puzzles(player_id: int) -> QuerySet[Game]:
    played = Game.objects.filter(player=player_id, started_at__isnull=False)
    return played.exclude(status=Game.Status.PLAYING).exclude(review__puzzles_are_ready=True)


@job(Queue.SLOW)
def work_on_review(game_id: str) -> None:
    if review := _review_of(game_id, is_ready=False):
        if advance_review(review, turn_timer(TURN_SECONDS)):
            ask_for_puzzles(review.game.player_id)
        else:
            _next_turn(review, "asked_at", work_on_review)


@job(Queue.SLOW)
def work_on_puzzles(game_id: str) -> None:
    if review := _review_of(game_id, puzzles_are_ready=False):
        if advance_puzzles(review, turn_timer(TURN_SECONDS)):
            ask_for_puzzles(review.game.player_id)
        else:
            _next_turn(review, "puzzles_asked_at", work_on_puzzles)


@job(Queue.SLOW)
def solve_board(board: str, auto_play: bool) -> None:
    """The verdict is stored first, so that the page can show it during the longer search."""
    position = Position.parse(board)
    first = settle_position(position, auto_play=auto_play)
    settle_position(position, auto_play=auto_play, polish=Polish.BEST, deep=True, known=first)


def _review_of(game_id: str, **state: bool) -> Review | None:
    return Review.objects.defer("outlooks").filter(game=UUID(game_id), **state).first()


def _ask(game: Game, asked_field: str, work: Callable[[str], None]) -> bool:
    review, _ = Review.objects.defer("outlooks").get_or_create(game=game)
    asked_at, note = getattr(review, asked_field), partial(rows.assign, review, asked_field)
    return keep_asking(work, str(review.pk), asked_at=asked_at, patience=PATIENCE, note=note)


def _next_turn(review: Review, asked_field: str, work: Callable[[str], None]) -> None:
    rows.assign(review, asked_field, timezone.now() if enqueue(work, str(review.pk)) else None)
