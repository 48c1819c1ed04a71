"""For a request that waits a moment for a light job, so that its page need not poll."""

import time
from collections.abc import Callable

from core import crowding
from core.crowding import Pressure
from core.jobs.backend import Arguments, Fate, Workers, current_backend, order_within_allowance
from core.jobs.registry import job_for

LONGEST_WAIT_SECONDS = 0.05
# The jobs waiting on the light queue that mean each pressure, and for how long that is believed.
BUSY_BACKLOG = 6
CROWDED_BACKLOG = 30
BACKLOG_SECONDS = 0.1

_backlog, _backlog_seen_at = 0, 0.0


def light_pressure() -> Pressure:
    """On this process or on the light's workers, whichever is greater."""
    backlog = _backlog if time.monotonic() - _backlog_seen_at < BACKLOG_SECONDS else 0
    on_workers = Pressure((backlog >= BUSY_BACKLOG) + (backlog >= CROWDED_BACKLOG))
    return max(on_workers, crowding.pressure())


def enqueue_and_wait(function: Callable[[*Arguments], object], *arguments: *Arguments) -> Fate:
    """`enqueue`, and give the job a moment to end. Call it outside a transaction."""
    global _backlog, _backlog_seen_at
    order, backend = order_within_allowance(job_for(function), arguments), current_backend()
    if order is None:
        return Fate.REFUSED
    with crowding.place_to_wait() as has_place:
        may_wait = has_place and backend.workers(order.queue) is Workers.READY
        fate = backend.send_and_wait(order, LONGEST_WAIT_SECONDS if may_wait else 0)
    if fate is Fate.QUEUED:
        _backlog, _backlog_seen_at = backend.depth(order.queue) or 0, time.monotonic()
    return fate
