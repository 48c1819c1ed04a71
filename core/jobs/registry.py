"""Which functions are jobs, and how a worker finds and runs one by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import TypeVar

from django.conf import settings

Function = TypeVar("Function", bound=Callable[..., object])


class Queue(StrEnum):
    """Each queue has its own workers, so that neither a light nor a mail waits behind long work."""

    LIGHT = "light"
    SLOW = "slow"
    MAIL = "mail"

    @property
    def needs_the_solver(self) -> bool:
        return self is not Queue.MAIL


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    function: Callable[..., object]
    queue: Queue
    every: timedelta | None


_jobs: dict[str, Job] = {}


def job(queue: Queue, every: timedelta | None = None) -> Callable[[Function], Function]:
    """Make a function a job. With `every`, it also runs at start-up and at that interval."""

    def register(function: Function) -> Function:
        name = _name_of(function)
        _jobs[name] = Job(name, function, queue, every)
        return function

    return register


def job_for(function: Callable[..., object]) -> Job:
    try:
        return _jobs[_name_of(function)]
    except KeyError:
        raise TypeError(f"{_name_of(function)} is not marked with @job.") from None


def scheduled_jobs() -> list[tuple[Job, timedelta]]:
    if not settings.RUN_SCHEDULE:
        return []
    load_jobs()
    return [(each, each.every) for each in _jobs.values() if each.every]


def job_named(name: str) -> Job:
    load_jobs()
    return _jobs[name]


def run_job(name: str, arguments: Sequence[object]) -> None:
    job_named(name).function(*arguments)


@cache
def load_jobs() -> None:
    for module in settings.JOB_MODULES:
        import_module(module)


def _name_of(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__qualname__}"
