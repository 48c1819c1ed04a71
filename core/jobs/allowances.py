"""How much one visitor may ask for. The counts live in the cache, so all servers share them."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache

from core.jobs.registry import Queue

MINUTE = 60
HOUR = 60 * MINUTE
MOST_REMEMBERED = 100_000

_unshared: dict[str, int] = {}
_spent: set[str] = set()


@dataclass(frozen=True, slots=True)
class Allowance:
    """At most `amount` in each window of `seconds`."""

    name: str
    amount: int
    seconds: int

    def spend(self, who: str, amount: int = 1) -> bool:
        """Count the amount, and return whether it was within the allowance.

        A process shares its count a hundredth of the allowance at a time, which spares most moves
        a visit to Redis.
        """
        key = self._key(who)
        amount += _unshared.pop(key, 0)
        if key not in _spent and amount < self.amount // 100:
            if len(_unshared) >= MOST_REMEMBERED:
                _unshared.clear()
            _unshared[key] = amount
            return True
        if add_to_count(key, amount, self.seconds) <= self._limit():
            return True
        if len(_spent) >= MOST_REMEMBERED:
            _spent.clear()
        _spent.add(key)
        return False

    def is_spent(self, who: str) -> bool:
        return int(cache.get(self._key(who), 0)) >= self._limit()

    def seconds_until_renewed(self) -> int:
        return ceil(self.seconds - time.time() % self.seconds)

    def _limit(self) -> int:
        return self.amount * settings.LIMIT_FACTOR

    def _key(self, who: str) -> str:
        return f"allowance:{self.name}:{int(time.time() // self.seconds)}:{who}"


def add_to_count(key: str, amount: int, lifetime: int | None) -> int:
    try:
        return cache.incr(key, amount)
    except ValueError:  # the first, or one of the first two at once
        return amount if cache.add(key, amount, lifetime) else add_to_count(key, amount, lifetime)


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
    return any(allowance.is_spent(who) for allowance, who in _hard_work(asker, queue))


def charge_for_work(asker: Asker, queue: Queue, milliseconds: int) -> None:
    if milliseconds >= HARD_JOB_MILLISECONDS[queue]:
        for allowance, who in _hard_work(asker, queue):
            allowance.spend(who, milliseconds)


def _hard_work(asker: Asker, queue: Queue) -> list[tuple[Allowance, str]]:
    by_visitor, by_address = HARD_WORK[queue]
    return [(by_visitor, asker.visitor or asker.address), (by_address, asker.address)]
