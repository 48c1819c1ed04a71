"""Each visitor's share of the workers, so that nobody's searches make another's light late."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from core.jobs.registry import Queue
from core.limits import HOUR, MINUTE, Allowance, is_any_spent


class Asker(NamedTuple):
    """Whom a job is for. Anyone can get new cookies, so their address has allowances too: larger
    ones, because a whole school may share it. `visitor` is empty if no cookie came."""

    visitor: str
    address: str


JOBS_BY_VISITOR = Allowance("jobs", 1_200, MINUTE)
JOBS_BY_ADDRESS = Allowance("jobs-here", 12_000, MINUTE)
# A browser has a cookie from its second request on. A crawler never has.
JOBS_WITHOUT_COOKIE = Allowance("jobs-no-cookie", 300, HOUR)

# Milliseconds of a worker's time, by visitor and by address. Only hard jobs count.
HARD_JOB_MILLISECONDS = {Queue.LIGHT: 250, Queue.SLOW: 2_000}
HARD_WORK = {
    Queue.LIGHT: (Allowance("light", 2_000, MINUTE), Allowance("light-here", 8_000, MINUTE)),
    Queue.SLOW: (
        Allowance("slow", 60_000, 5 * MINUTE),
        Allowance("slow-here", 120_000, 5 * MINUTE),
    ),
}

# Set for the length of a request. It is a function, because most requests never need the answer.
current_asker: ContextVar[Callable[[], Asker] | None] = ContextVar("asker", default=None)


def may_queue_job(asker: Asker) -> bool:
    if not asker.visitor:
        return JOBS_WITHOUT_COOKIE.spend(asker.address)
    return JOBS_BY_VISITOR.spend(asker.visitor) and JOBS_BY_ADDRESS.spend(asker.address)


def has_had_their_share(asker: Asker, queue: Queue) -> bool:
    return is_any_spent(*_hard_work(asker, queue))


def charge_for_work(asker: Asker, queue: Queue, milliseconds: int) -> None:
    if milliseconds >= HARD_JOB_MILLISECONDS[queue]:
        for allowance, who in _hard_work(asker, queue):
            allowance.spend(who, milliseconds)


def _hard_work(asker: Asker, queue: Queue) -> list[tuple[Allowance, str]]:
    by_visitor, by_address = HARD_WORK[queue]
    return [(by_visitor, asker.visitor or asker.address), (by_address, asker.address)]
