"""How hard this web process is pressed, so that what can wait gives way to moves.

The server's own queue cannot be seen from here, so this goes by how many of its threads have been
answering requests, on average, in the last moments.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from math import exp
from threading import BoundedSemaphore, Lock

from django.core.cache import cache

# Python runs one thread at a time. The rest cover waits for the database, and for the light's jobs.
THREADS = 8
MOST_WAITING = 5
BUSY_THREADS = 1.5
CROWDED_THREADS = 6.0
MEMORY_SECONDS = 0.4
# So that one slow request is not taken for a crowd.
MOST_SECONDS_COUNTED = 0.15
# A slow job waits no longer than this for a crowd to pass, so that slow work never stops for good.
LONGEST_YIELD_SECONDS = 5
_CROWD_KEY = "crowded"


class Pressure(IntEnum):
    NONE = 0
    BUSY = 1  # what nobody is waiting for can be left
    CROWDED = 2  # all but the players' own actions can


_lock = Lock()
_threads, _counted_at = 0.0, 0.0
_told_at = 0.0
_places_to_wait = BoundedSemaphore(MOST_WAITING)


def pressure() -> Pressure:
    threads = _threads_at(time.monotonic())
    return Pressure((threads >= BUSY_THREADS) + (threads >= CROWDED_THREADS))


def count_request(seconds: float) -> None:
    global _threads, _counted_at, _told_at
    with _lock:
        now = time.monotonic()
        _threads = _threads_at(now) + min(seconds, MOST_SECONDS_COUNTED) / MEMORY_SECONDS
        _counted_at = now
    if _threads >= CROWDED_THREADS and now - _told_at >= 1:
        _told_at = now
        cache.set(_CROWD_KEY, True, 2)


def let_the_crowd_pass() -> None:
    """For slow workers. At a low priority they would still take a share of a shared machine."""
    deadline = time.monotonic() + LONGEST_YIELD_SECONDS
    while cache.get(_CROWD_KEY) and time.monotonic() < deadline:
        time.sleep(0.25)


@contextmanager
def place_to_wait() -> Iterator[bool]:
    """Gives whether the request may wait, which it may not if that leaves too few threads."""
    has_place = _places_to_wait.acquire(blocking=False)
    try:
        yield has_place
    finally:
        if has_place:
            _places_to_wait.release()


def _threads_at(now: float) -> float:
    return _threads * exp(min(0.0, _counted_at - now) / MEMORY_SECONDS)
