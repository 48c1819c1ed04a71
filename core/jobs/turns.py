"""Long work is done in short turns, each queueing the next, so that other jobs get in between."""

import time
from collections.abc import Callable

TURN_SECONDS = 0.3


def turn_timer(seconds: float) -> Callable[[], bool]:
    """Tells whether the turn is over. Ask after each piece of work, so that every turn does one."""
    end = time.monotonic() + seconds
    return lambda: end <= time.monotonic()
