"""A child process of the local pool.

It reads one job to a line, as JSON. It writes a line for each job that it wants queued in turn,
and an empty line whenever it is free.
"""

import json
import os
import sys
from functools import cache
from typing import TextIO

import django
from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]
from django.conf import settings

from core.jobs.backend import Backend, Order, Workers
from core.jobs.pulse import start_pulse
from core.jobs.registry import Queue
from core.jobs.worker import perform, prepare


class ParentBackend(Backend):
    """Passes the jobs that a job queues up to the pool."""

    def send(self, order: Order) -> bool:
        _tell_parent(json.dumps(order))
        return True

    def workers(self, queue: Queue) -> Workers:
        return Workers.READY

    def depth(self, queue: Queue) -> int | None:
        return None


@cache
def _to_parent() -> TextIO:
    """Keep standard output for the pool alone: anything else printed goes to standard error."""
    private = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return private


def _tell_parent(line: str) -> None:
    try:
        print(line, file=_to_parent(), flush=True)
    except BrokenPipeError:
        os._exit(0)  # the server has stopped; a tidy exit would try to write the line again


def main() -> None:
    # Linux ends even a search in progress; elsewhere the end of input ends the loop below.
    set_pdeathsig("SIGKILL")
    _to_parent()
    settings.JOB_BACKEND = "core.jobs.local_worker.ParentBackend"
    django.setup()
    queue, pulse_pipe = sys.argv[1:]
    prepare([Queue(queue)])
    start_pulse(int(pulse_pipe))
    _tell_parent("")
    for line in sys.stdin:
        perform(Order.from_json(json.loads(line)))
        _tell_parent("")
