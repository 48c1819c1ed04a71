"""Keeps requests quick while Redis is away."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from kombu.exceptions import OperationalError
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

TIMEOUT_SECONDS = 0.5
REST_SECONDS = 2.0
IMPATIENT = {
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    "retry": Retry(NoBackoff(), 0),
}

_resting_until = 0.0


def try_redis(call: Callable[[], Result], otherwise: Callable[[], Result]) -> Result:
    """After a failure, leave Redis alone for a moment, so that one request waits and not all."""
    global _resting_until
    if time.monotonic() >= _resting_until:
        try:
            return call()
        except (RedisError, OperationalError, OSError) as error:
            logger.warning("Redis does not answer: %s", error)
            _resting_until = time.monotonic() + REST_SECONDS
    return otherwise()
