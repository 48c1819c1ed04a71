"""How much one visitor may ask for. The counts live in the cache, so all servers share them."""

import time
from dataclasses import dataclass
from math import ceil

from django.conf import settings
from django.core.cache import cache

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

        A process writes its count to the cache only every hundredth of the allowance, which spares
        most moves a call to Redis.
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

    def charge(self, who: str, amount: int = 1) -> None:
        """`spend`, but raises `OverLimit`."""
        if not self.spend(who, amount):
            raise OverLimit(self)

    def is_spent(self, who: str) -> bool:
        return is_any_spent((self, who))

    def seconds_until_renewed(self) -> int:
        return ceil(self.seconds - time.time() % self.seconds)

    def _limit(self) -> int:
        return self.amount * settings.LIMIT_FACTOR

    def _key(self, who: str) -> str:
        return f"allowance:{self.name}:{int(time.time() // self.seconds)}:{who}"


def is_any_spent(*accounts: tuple[Allowance, str]) -> bool:
    """Each is an allowance and whose it is. They are read in one call to the cache."""
    limits = {allowance._key(who): allowance._limit() for allowance, who in accounts}
    return any(int(count) >= limits[key] for key, count in cache.get_many(limits).items())


def add_to_count(key: str, amount: int, lifetime: int | None) -> int:
    try:
        return cache.incr(key, amount)
    except ValueError:  # the first, or one of the first two at once
        return amount if cache.add(key, amount, lifetime) else add_to_count(key, amount, lifetime)


class OverLimit(Exception):
    """Raised in a view, it becomes a 429."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__(allowance.name)
        self.allowance = allowance
