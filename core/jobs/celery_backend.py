"""Jobs on Celery and Redis: the app, and the side that sends. config/celery.py adds the workers."""

import time

import kombu.pools
from celery import Celery
from django.conf import settings
from redis import Redis

from core.breaker import IMPATIENT, TIMEOUT_SECONDS, try_redis
from core.jobs.backend import Backend, Fate, Order, Workers
from core.jobs.doorbells import Doorbells
from core.jobs.registry import Queue

TASK_NAME = "freecell.job"
STATE_CACHE_SECONDS = 1.0

# Celery's Django fixup would open a database connection for every job; `perform` keeps one.
app = Celery("freecell", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    task_queues=[kombu.Queue(queue.value, routing_key=queue.value) for queue in Queue],
    task_default_queue=Queue.SLOW.value,
    task_ignore_result=True,
    # A worker takes a job only when it is free, so none waits behind a long search.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    # Redis need keep no copy of the jobs in hand, since one that is lost is asked for again.
    broker_transport_options={"ack_emulation": False},
)


def heartbeat_key(queue: Queue, state: Workers) -> str:
    """Exists while some worker on the queue is in that state."""
    return f"freecell:workers:{queue}:{state}"


def connect_to_redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **IMPATIENT)


class CeleryBackend(Backend):
    def __init__(self) -> None:
        self._redis = connect_to_redis()
        self._doorbells = Doorbells(self._redis)
        self._states: dict[Queue, tuple[float, Workers]] = {}
        # Workers wait patiently for Redis. A request must not, so it has a connection of its own.
        self._producers = kombu.pools.producers[
            app.connection_for_write(
                transport_options={
                    "max_retries": 0,
                    "socket_timeout": TIMEOUT_SECONDS,
                    "socket_connect_timeout": TIMEOUT_SECONDS,
                }
            )
        ]

    def route(self, queue: Queue) -> Queue:
        """Installations set up before mail had its own queue run no mail worker."""
        if queue is Queue.MAIL and self.workers(queue) is Workers.ABSENT:
            return Queue.SLOW
        return queue

    def send(self, order: Order) -> bool:
        return try_redis(lambda: self._publish(order), otherwise=lambda: None) is not None

    def send_and_wait(self, order: Order, seconds: float) -> Fate:
        def exchange() -> Fate:
            doorbell = self._doorbells.of_this_thread()
            task_id = self._publish(order, reply_to=doorbell.channel)
            return Fate.ENDED if doorbell.wait_for(task_id, seconds) else Fate.QUEUED

        return try_redis(exchange, otherwise=lambda: Fate.REFUSED)

    def _publish(self, order: Order, reply_to: str | None = None) -> str:
        queue = self.route(order.queue)
        with self._producers.acquire(block=True) as producer:
            sent = app.send_task(
                TASK_NAME,
                (order, time.time()),
                queue=queue.value,
                shadow=order.name,
                reply_to=reply_to,
                producer=producer,
                retry=False,
                argsrepr="",  # Celery would work out a pretty one for every job
                kwargsrepr="",
                ignore_result=True,
            )
        return sent.id

    def workers(self, queue: Queue) -> Workers:
        expires, state = self._states.get(queue, (0.0, Workers.ABSENT))
        if time.monotonic() >= expires:
            state = try_redis(lambda: self._read_state(queue), otherwise=lambda: Workers.ABSENT)
            self._states[queue] = (time.monotonic() + STATE_CACHE_SECONDS, state)
        return state

    def depth(self, queue: Queue) -> int | None:
        return try_redis(lambda: self._redis.llen(queue.value), otherwise=lambda: None)

    def _read_state(self, queue: Queue) -> Workers:
        for state in (Workers.READY, Workers.STARTING):
            if self._redis.exists(heartbeat_key(queue, state)):
                return state
        return Workers.ABSENT
