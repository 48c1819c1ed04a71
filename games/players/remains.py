"""A deleted player's long history, which one transaction could not erase without stalling others.

The deletion hands it to a `Player` who is nobody: no name, account or cookie, and shown nowhere.
That row is the only record of the work left, so a lost job loses nothing.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from accounts.models import Player
from core.jobs import Queue, enqueue, enqueue_on_commit, job
from core.jobs.turns import TURN_SECONDS
from games.models import Game, Result

# What one transaction erases: whole games, so the last may take it beyond this many actions.
ACTIONS_AT_A_TIME = 1_000
GAMES_AT_A_TIME = 20


class Heap(NamedTuple):
    """A higher layer's rows that grow with a player's wins. They are erased before the games."""

    hand_over: Callable[[Player, Player], None]
    erase_some: Callable[[Player], bool]  # False once there are none


HEAPS: list[Heap] = []


def leave_long_history(player: Player) -> bool:
    """For a locked player who is about to be deleted. Returns whether there was one to leave."""
    # Games in progress stay, to be resigned and to go with the player.
    over = player.games.exclude(status=Game.Status.PLAYING)
    if not over.exclude(pk__in=_batch_of(over)).exists():
        return False
    remains = Player.objects.create(is_remains=True)
    over.update(player=remains)
    player.results.update(player=remains, awaits_solver=False)
    for heap in HEAPS:
        heap.hand_over(player, remains)
    if connection.vendor == "postgresql":
        # Or the commit would check all those keys, while it held bands that others share.
        connection.check_constraints()
    enqueue_on_commit(erase_remains)
    return True


def without_remains(model: type[Model]) -> QuerySet[Model]:
    rows = model._base_manager.all()
    return rows.filter(player__is_remains=False) if model in (Game, Result) else rows


@job(Queue.SLOW, every=timedelta(minutes=5))
def erase_remains() -> None:
    """Take one turn, and queue the next behind whatever else is waiting."""
    turn_ends = time.monotonic() + TURN_SECONDS
    while (began := time.monotonic()) < turn_ends:
        if not _erase_some():
            return
        # SQLite's waiting writers only look now and then, so its lock must often be free.
        time.sleep(min(time.monotonic() - began, TURN_SECONDS))
    enqueue(erase_remains)


@transaction.atomic
def _erase_some() -> bool:
    """False if nothing is left, or another job is at it."""
    waiting = Player.objects.filter(is_remains=True).order_by("pk")
    remains = waiting.select_for_update(no_key=True, skip_locked=True).first()
    if remains is None:
        return False
    if any(heap.erase_some(remains) for heap in HEAPS):
        return True
    # Locked first, or a job at work on one could add rows behind the cascade.
    if batch := _batch_of(remains.games.select_for_update()):
        Game.objects.filter(pk__in=batch).delete()
    else:
        remains.delete()
    return True


def _batch_of(games: QuerySet[Game]) -> list[UUID]:
    sizes = dict(games.values_list("pk", "event_count")[:GAMES_AT_A_TIME])
    before = accumulate(sizes.values(), initial=0)
    return [pk for pk, ahead in zip(sizes, before, strict=False) if ahead < ACTIONS_AT_A_TIME]
