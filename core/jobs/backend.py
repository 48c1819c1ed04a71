"""The one seam between code that asks for a job and whatever runs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from functools import cache
from typing import Any, NamedTuple, TypeVarTuple

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from core.jobs.fairness import Asker, current_asker, may_queue_job
from core.jobs.registry import Job, Queue, job_for

Arguments = TypeVarTuple("Arguments")


class Workers(StrEnum):
    READY = "ready"
    STARTING = "starting"  # compiling the solver; jobs wait and will be run
    ABSENT = "absent"


class Fate(Enum):
    """What has become of a job that a request would wait for."""

    REFUSED = auto()
    QUEUED = auto()
    ENDED = auto()


class Order(NamedTuple):
    """One job to be run, as it travels to a worker in JSON."""

    queue: Queue
    name: str
    arguments: Sequence[object] = ()
    asker: Asker | None = None

    @classmethod
    def of(cls, job: Job, arguments: Sequence[object] = (), asker: Asker | None = None) -> "Order":
        return cls(job.queue, job.name, arguments, asker)

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> "Order":
        queue, name, arguments, asker = fields
        return cls(Queue(queue), name, arguments, Asker(*asker) if asker else None)


class Backend(ABC):
    def start(self) -> None:  # noqa: B027
        """Called once in each web process, before it serves."""

    @abstractmethod
    def send(self, order: Order) -> bool:
        """Queue the job. Returns False, promptly, if the queue cannot be reached."""

    def send_and_wait(self, order: Order, seconds: float) -> Fate:
        """`send`, and wait that long at most for the job to end."""
        return Fate.QUEUED if self.send(order) else Fate.REFUSED

    @abstractmethod
    def workers(self, queue: Queue) -> Workers:
        """The state of the queue's most useful worker."""

    @abstractmethod
    def depth(self, queue: Queue) -> int | None:
        """How many jobs are waiting, or None if the queue cannot be reached."""


def current_backend() -> Backend:
    return _backend_at(settings.JOB_BACKEND)


@cache
def _backend_at(path: str) -> Backend:
    backend: Backend = import_string(path)()
    return backend


def enqueue(function: Callable[[*Arguments], object], *arguments: *Arguments) -> bool:
    """Queue a job now. The solver's work is on the allowance of the visitor whose request this is.

    Returns False, promptly, if the queue cannot be reached or the allowance is spent.
    """
    order = order_within_allowance(job_for(function), arguments)
    return order is not None and current_backend().send(order)


def order_within_allowance(job: Job, arguments: Sequence[object]) -> Order | None:
    if job.queue is Queue.LIGHT and not workers_answer():
        return None  # or every poll during an outage would add to a backlog
    identify = current_asker.get() if job.queue.needs_the_solver else None
    asker = identify() if identify else None
    return None if asker and not may_queue_job(asker) else Order.of(job, arguments, asker)


def enqueue_on_commit(function: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
    """Queue a job once the current transaction has committed, so that it sees what was written."""
    order = Order.of(job_for(function), arguments)
    transaction.on_commit(lambda: current_backend().send(order))


def workers_answer(queue: Queue = Queue.LIGHT) -> bool:
    """Whether a queued job can expect a worker. True while workers are still starting. Cheap."""
    return current_backend().workers(queue) is not Workers.ABSENT
