"""Jobs without Redis: the web process keeps the queues and feeds child processes of its own."""

import json
import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from threading import Condition, Event, Thread
from typing import IO, NamedTuple

from django.conf import settings

import core
from core.jobs.backend import Backend, Fate, Order, Workers
from core.jobs.pulse import CHECK_SECONDS, Pulses
from core.jobs.registry import Job, Queue, scheduled_jobs
from core.jobs.timings import record_light_job

logger = logging.getLogger(__name__)

MAX_WAITING = 10_000
# Two, so that one hard position does not hold up the next.
WORKER_COUNTS = {Queue.LIGHT: 2, Queue.SLOW: 1, Queue.MAIL: 1}
SECONDS_BETWEEN_FAILED_STARTS = 5


class Ticket(NamedTuple):
    queued_at: float
    ended: Event


class WaitingJobs:
    """First in, first out. A job that is already waiting is not added again."""

    def __init__(self) -> None:
        self._lines: dict[str, Ticket] = {}  # by each order as JSON
        self._changed = Condition()

    def __len__(self) -> int:
        return len(self._lines)

    def put(self, order: Order) -> Ticket | None:
        line = json.dumps(order)
        with self._changed:
            if len(self._lines) >= MAX_WAITING:
                return None
            self._changed.notify()
            return self._lines.setdefault(line, Ticket(time.monotonic(), Event()))

    def take(self, timeout: float) -> tuple[str, Ticket] | None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._lines, timeout):
                return None
            line = next(iter(self._lines))
            return line, self._lines.pop(line)


class Child:
    """Keeps one worker process alive and fed."""

    def __init__(self, queue: Queue, waiting: dict[Queue, WaitingJobs], compiled: Event) -> None:
        self.queue = queue
        self.state = Workers.STARTING
        self.busy = False
        self._waiting = waiting
        self._compiled = compiled if queue.needs_the_solver else Event()
        self._pulses = Pulses()
        self._pid = 0

    def check_pulse(self) -> None:
        self._pulses.check([self._pid] if self.state is Workers.READY else [])

    def keep_alive(self, *, first: bool) -> None:
        # The first child compiles the solver, and the others then load it from the disk.
        if self.queue.needs_the_solver and not first:
            self._compiled.wait()
        while True:
            with suppress(OSError), _spawn(self.queue, self._pulses.pipe) as process:
                self._pid = process.pid
                self._feed(process)
            self.busy = False
            if self.state is Workers.READY:
                logger.warning("A %s worker stopped; starting another", self.queue)
                self.state = Workers.STARTING
            else:
                logger.error("A %s worker cannot start; trying again shortly", self.queue)
                self.state = Workers.ABSENT
                self._compiled.set()
                time.sleep(SECONDS_BETWEEN_FAILED_STARTS)

    def _feed(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin
        assert process.stdout
        ticket: Ticket | None = None
        while self._wait_until_free(process.stdout):
            if ticket and self.queue is Queue.LIGHT:
                record_light_job(time.monotonic() - ticket.queued_at)
                ticket.ended.set()
            self.state, self.busy = Workers.READY, False
            self._compiled.set()
            while (taken := self._waiting[self.queue].take(timeout=1)) is None:
                if process.poll() is not None:
                    return
            self.busy = True
            line, ticket = taken
            print(line, file=process.stdin, flush=True)

    def _wait_until_free(self, output: IO[str]) -> bool:
        """Queue the jobs that the process asks for meanwhile. False if it died."""
        while (line := output.readline()).endswith("\n"):
            if line == "\n":
                return True
            order = Order.from_json(json.loads(line))
            self._waiting[order.queue].put(order)
        return False


class LocalBackend(Backend):
    def __init__(self) -> None:
        self.waiting = {queue: WaitingJobs() for queue in Queue}
        self.children: list[Child] = []

    def start(self) -> None:
        compiled = Event()
        self.children = [
            Child(queue, self.waiting, compiled)
            for queue, count in WORKER_COUNTS.items()
            for _ in range(count)
        ]
        for child in self.children:
            _in_background(child.keep_alive, first=child is self.children[0])
        _in_background(self._watch)
        for job, every in scheduled_jobs():
            _in_background(self._repeat, job=job, every=every)

    def send(self, order: Order) -> bool:
        return self.send_and_wait(order, 0) is not Fate.REFUSED

    def send_and_wait(self, order: Order, seconds: float) -> Fate:
        # A management command has no pool: the server will ask again for what it needs.
        ticket = self.waiting[order.queue].put(order) if self.children else None
        if ticket is None:
            return Fate.REFUSED
        return Fate.ENDED if ticket.ended.wait(seconds) else Fate.QUEUED

    def workers(self, queue: Queue) -> Workers:
        states = {child.state for child in self.children if child.queue is queue}
        return next((state for state in Workers if state in states), Workers.ABSENT)

    def depth(self, queue: Queue) -> int | None:
        return len(self.waiting[queue])

    def _watch(self) -> None:
        while True:
            time.sleep(CHECK_SECONDS)
            for child in self.children:
                child.check_pulse()

    def _repeat(self, job: Job, every: timedelta) -> None:
        # By the wall clock and in short naps, because a laptop's sleep stops the other clock.
        due = 0.0
        while True:
            if time.time() >= due:
                self.send(Order.of(job))
                due = time.time() + every.total_seconds()
            time.sleep(min(60, every.total_seconds()))


def _in_background(function: Callable[..., None], **arguments: object) -> None:
    Thread(target=function, kwargs=arguments, daemon=True).start()


def _spawn(queue: Queue, pulse_pipe: int) -> "subprocess.Popen[str]":
    script = "from core.jobs.local_worker import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", script, queue, str(pulse_pipe)],
        cwd=Path(core.__file__).parent.parent,
        env=os.environ | {"FREECELL_DATA_DIR": str(settings.DATA_DIR)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        pass_fds=[pulse_pipe],
        text=True,
        process_group=0,  # Ctrl+C is for the server, whose end ends its children
    )
