"""Celery's workers and beat. `freecell worker` and `freecell beat` start them."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import Any

import django
from celery import bootsteps, signals
from celery.beat import Scheduler
from django.apps import apps
from django.conf import settings
from django.db import connections
from redis import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
if not apps.ready:
    django.setup()

from core.breaker import try_redis
from core.jobs.backend import Order, Workers
from core.jobs.celery_backend import TASK_NAME, CeleryBackend, app, connect_to_redis, heartbeat_key
from core.jobs.doorbells import ring
from core.jobs.pulse import CHECK_SECONDS, Pulses, start_pulse
from core.jobs.registry import Queue, scheduled_jobs
from core.jobs.timings import record_light_job
from core.jobs.worker import perform, prepare

__all__ = ["app"]

HEARTBEAT_LIFE_SECONDS = 10
# How long scheduled mail may wait on the slow queue. Any other run is dropped when the next is due.
WAIT_BEHIND_SEARCHES_SECONDS = 600

_redis = connect_to_redis()
_backend = CeleryBackend()
_pulses = Pulses()


@app.task(name=TASK_NAME, bind=True)
def run(task: Any, fields: Sequence[Any], queued_at: float | None = None) -> None:
    order = Order.from_json(fields)
    perform(order)
    try_redis(lambda: ring(_redis, task.request.reply_to, task.request.id), otherwise=lambda: None)
    if queued_at and order.queue is Queue.LIGHT:
        record_light_job(time.time() - queued_at)


def _my_queues() -> list[Queue]:
    return [queue for queue in Queue if queue.value in app.amqp.queues.consume_from]


def announce(queues: Sequence[Queue], state: Workers) -> None:
    with suppress(RedisError):
        for queue in queues:
            _redis.set(heartbeat_key(queue, state), 1, ex=HEARTBEAT_LIFE_SECONDS)
        _show_signs_of_life()


def _show_signs_of_life() -> None:
    """For a container's health check."""
    with suppress(OSError):
        (settings.DATA_DIR / "alive").touch()


@signals.worker_init.connect
def prepare_before_forking(**_: Any) -> None:
    """Compile once, for all the worker's processes, and tell the web that it is worth waiting."""
    prepared = Event()

    def keep_announcing() -> None:
        announce(_my_queues(), Workers.STARTING)
        while not prepared.wait(CHECK_SECONDS):
            announce(_my_queues(), Workers.STARTING)

    announcer = Thread(target=keep_announcing, daemon=True)
    announcer.start()
    try:
        prepare(_my_queues())
    except Exception as error:
        raise SystemExit(f"The worker cannot start: {error!r}") from error  # Celery would go on
    finally:
        prepared.set()
        announcer.join()
    connections.close_all()


@signals.worker_process_init.connect
def start_the_pulse(**_: Any) -> None:
    start_pulse(_pulses.pipe)


class Heartbeat(bootsteps.StartStopStep):
    """Beats only while the worker is connected and one of its processes has a pulse."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, parent: Any) -> None:
        def beat() -> None:
            if _pulses.check(parent.pool.info["processes"]):
                announce(_my_queues(), Workers.READY)

        beat()
        self.timer = parent.timer.call_repeatedly(CHECK_SECONDS, beat)

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()


app.steps["consumer"].add(Heartbeat)


app.conf.beat_schedule = {
    job.name: {"task": TASK_NAME, "schedule": every, "args": (Order.of(job),)}
    for job, every in scheduled_jobs()
}
app.conf.beat_scheduler = "config.celery:ForgetfulScheduler"
app.conf.beat_max_loop_interval = 20


class ForgetfulScheduler(Scheduler):
    """Every scheduled job runs when beat starts, so beat needs no memory of earlier runs."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        _show_signs_of_life()
        return super().tick(*args, **kwargs)

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        if entry.task == TASK_NAME:
            [order] = entry.args
            queue, expires = _backend.route(order.queue), entry.schedule.seconds
            if queue is not order.queue:
                expires = max(expires, WAIT_BEHIND_SEARCHES_SECONDS)
            entry.options = {"queue": queue.value, "expires": expires}
        super().apply_entry(entry, producer)


@signals.beat_init.connect
def run_the_schedule_at_once(**_: Any) -> None:
    with app.connection_for_write() as broker:
        broker.ensure_connection()
    for job, _every in scheduled_jobs():
        _backend.send(Order.of(job))


@signals.setup_logging.connect
def keep_the_logging_in_settings(**_: Any) -> None:
    """Celery leaves logging alone when anything listens to this signal."""
