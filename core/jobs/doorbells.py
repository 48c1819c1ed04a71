"""How a worker tells a waiting request that its job has ended: on a Redis channel."""

import threading
import time
from uuid import uuid4

from redis import Redis, RedisError

from core.breaker import TIMEOUT_SECONDS

_PREFIX = "freecell:ended:"


class Doorbell:
    """One thread's. It stays subscribed, so that a wait costs no command."""

    def __init__(self, redis: Redis) -> None:
        self.channel = _PREFIX + uuid4().hex
        self._subscription = redis.pubsub()
        self._subscription.subscribe(self.channel)
        self._subscription.get_message(timeout=TIMEOUT_SECONDS)  # Redis's word that it holds
        self.is_broken = False

    def wait_for(self, task_id: str, seconds: float) -> bool:
        """Rings for earlier jobs, which came too late, are passed over."""
        deadline = time.monotonic() + seconds
        try:
            while ring := self._subscription.get_message(
                timeout=max(0.0, deadline - time.monotonic())
            ):
                if ring["data"] == task_id.encode():
                    return True
        except (RedisError, OSError):  # Redis has restarted, and the job is queued all the same
            self.is_broken = True
            self._subscription.close()
        return False


class Doorbells(threading.local):
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._doorbell: Doorbell | None = None

    def of_this_thread(self) -> Doorbell:
        if self._doorbell is None or self._doorbell.is_broken:
            self._doorbell = Doorbell(self._redis)
        return self._doorbell


def ring(redis: Redis, reply_to: str | None, task_id: str) -> None:
    """Celery fills in a `reply_to` of its own where nobody waits."""
    if reply_to and reply_to.startswith(_PREFIX):
        redis.publish(reply_to, task_id)
