"""Secret shuffles, won by a worker and kept until a match needs them."""

import time
from datetime import timedelta
from functools import partial
from random import SystemRandom

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count

from core.jobs import Queue, enqueue, enqueue_on_commit, job, keep_asking
from core.jobs.turns import TURN_SECONDS
from games.engine.cards import DECK
from games.engine.catalogue import Difficulty
from games.engine.deals import laid_out
from games.engine.likeness import fingerprint
from games.engine.verdicts import Verdict
from leaderboards.models import Match, Shuffle

# A shuffle that can be won with this many cells is easier than that.
_TOO_FEW_CELLS = {Difficulty.MEDIUM: 1, Difficulty.HARD: 2, Difficulty.EXPERT: 3}
PATIENCE = timedelta(seconds=10)
_ASKED_AT = "shuffling"


class OutOfStock(Exception):
    """Call `ask_for_stock`, and try again in a moment."""


def new_match(difficulty: Difficulty, **terms: object) -> Match:
    """Store a match with cards from the stock, inside a transaction. Raises `OutOfStock`."""
    shuffles = Shuffle.objects.select_for_update(skip_locked=True).filter(difficulty=difficulty)
    shuffle = shuffles.first()
    if shuffle is None:
        raise OutOfStock
    shuffle.delete()
    enqueue_on_commit(fill_stock)
    board = shuffle.board
    return Match.objects.create(
        board=board, fingerprint=fingerprint(board), difficulty=difficulty, **terms
    )


def ask_for_stock() -> bool:
    """Returns whether an answer can be expected."""
    note = partial(cache.set, _ASKED_AT, timeout=PATIENCE.total_seconds())
    return keep_asking(fill_stock, asked_at=cache.get(_ASKED_AT), patience=PATIENCE, note=note)


@job(Queue.SLOW, every=timedelta(minutes=5))
def fill_stock() -> None:
    """Works in short turns, each queueing the next, so that other jobs get in between."""
    turn_ends = None
    while wanted := _wanted():
        if turn_ends and turn_ends <= time.monotonic():
            enqueue(fill_stock)
            return
        turn_ends = turn_ends or time.monotonic() + TURN_SECONDS
        _try_a_shuffle(wanted)


def _wanted() -> list[Difficulty]:
    """Those that have run out, as someone may be waiting; or else all that are short."""
    counts = dict(Shuffle.objects.values_list("difficulty").annotate(Count("pk")))
    short = [each for each in Difficulty if counts.get(each, 0) < settings.SHUFFLE_STOCK[each]]
    return [each for each in short if each not in counts] or short


def _try_a_shuffle(wanted: list[Difficulty]) -> None:
    from games.engine import solver

    position = laid_out(SystemRandom().sample(DECK, len(DECK)))
    # One quick win rules most shuffles out, when only the harder ones are wanted.
    cells = _TOO_FEW_CELLS.get(wanted[0])
    if cells and solver.solve(position, take_backs=False, cells=cells).verdict is Verdict.WINNABLE:
        return
    fewest = solver.fewest_cells(position)
    if fewest is None:
        return
    difficulty = Difficulty.for_cells(fewest)
    if Shuffle.objects.filter(difficulty=difficulty).count() < settings.SHUFFLE_STOCK[difficulty]:
        Shuffle.objects.create(board=str(position), difficulty=difficulty)
