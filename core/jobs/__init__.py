"""Work done outside the web process. The same functions run on Celery or in child processes.

    @job(Queue.LIGHT)
    def settle(step_id: int) -> None: ...

    enqueue_on_commit(settle, step.id)

Its module is listed in `settings.JOB_MODULES`, and its arguments are JSON. A job may be lost or run
twice, so it must be idempotent, and whoever waits for it calls `keep_asking`.
"""

from core.jobs.asking import is_awaited, keep_asking
from core.jobs.backend import Fate, enqueue, enqueue_on_commit, workers_answer
from core.jobs.registry import Queue, job
from core.jobs.waiting import enqueue_and_wait, light_pressure

__all__ = [
    "Fate",
    "Queue",
    "enqueue",
    "enqueue_and_wait",
    "enqueue_on_commit",
    "is_awaited",
    "job",
    "keep_asking",
    "light_pressure",
    "workers_answer",
]
