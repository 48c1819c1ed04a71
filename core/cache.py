"""Cache backends. Nothing in the cache is precious, so losing Redis must not fail a request."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis

from core.breaker import IMPATIENT, try_redis


class ProcessCache(LocMemCache):
    """Large enough that rate limits' counters are not pushed out by one another."""

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params | {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _forgiving(method: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        return try_redis(
            partial(getattr(RedisCache, method), self, *args, **kwargs),
            otherwise=partial(getattr(self.stand_in, method), *args, **kwargs),
        )

    return call


class _OneClient(RedisCacheClient):
    """Django's own builds a new Redis client for every call, which costs more than the call."""

    def get_client(self, key: object = None, *, write: bool = False) -> Redis:
        return _client_for(self._servers[0])  # type: ignore[attr-defined]


@cache
def _client_for(url: str) -> Redis:
    return Redis.from_url(url, **IMPATIENT)


class ForgivingRedisCache(RedisCache):
    """Redis, or this process's memory while Redis does not answer."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _OneClient
        self.stand_in = ProcessCache("stand-in", {})

    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    touch = _forgiving("touch")
    delete = _forgiving("delete")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set_many = _forgiving("set_many")
    delete_many = _forgiving("delete_many")
    clear = _forgiving("clear")
