"""A job queue for tests of logic: jobs wait until the test runs them, in its own process."""

import json

from django.db import connection

from core.jobs.backend import Backend, Order, Workers
from core.jobs.registry import job_named, run_job


class HeldJobs(Backend):
    def __init__(self):
        self.reset()

    def reset(self):
        self.waiting = []  # of Order
        self.reachable = True

    def send(self, order):
        if self.reachable:
            self.waiting.append(Order.from_json(json.loads(json.dumps(order))))
        return self.reachable

    def workers(self, queue):
        return Workers.READY if self.reachable else Workers.ABSENT

    def depth(self, queue):
        return len(self.queued(queue)) if self.reachable else None

    def queued(self, queue=None):
        """The waiting jobs, as (function, arguments)."""
        return [(job_named(order.name).function, order.arguments) for order in self._on(queue)]

    def run(self, queue=None):
        """Run the waiting jobs, and those that they queue. Returns how many ran."""
        count = 0
        while due := self._on(queue):
            order = due[0]
            self.waiting.remove(order)
            run_job(order.name, order.arguments)
            count += 1
            assert count < 10_000, f"{order.name} keeps queueing jobs"
        return count

    def _on(self, queue):
        _commit()
        return [order for order in self.waiting if queue in (None, order.queue)]


def _commit():
    """A test's own transaction never commits, so do what a commit would."""
    while connection.run_on_commit:
        _, callback, _ = connection.run_on_commit.pop(0)
        callback()
