"""What every worker does, whichever backend feeds it."""

import gc
import logging
import os
import sys
import time
from collections.abc import Sequence

from django.conf import settings
from django.db import close_old_connections
from django.db.backends.signals import connection_created
from django.utils.module_loading import import_string

from core.crowding import let_the_crowd_pass
from core.db.poolers import commit_without_waiting
from core.jobs.backend import Order, current_backend
from core.jobs.fairness import charge_for_work, has_had_their_share
from core.jobs.pulse import time_limit
from core.jobs.registry import Queue, load_jobs, run_job

logger = logging.getLogger(__name__)

SLOW_NICENESS = 15
# Far more than any job needs, even on a busy machine. A process that takes longer is replaced.
SECONDS_ALLOWED = {Queue.LIGHT: 60, Queue.SLOW: 15 * 60, Queue.MAIL: 2 * 60}


def prepare(queues: Sequence[Queue]) -> None:
    """Load the jobs and compile the solver, so that the first job is as quick as any."""
    if Queue.SLOW in queues and Queue.LIGHT not in queues and sys.platform != "win32":
        os.nice(SLOW_NICENESS)  # on a shared machine, moves and lights come first
    if list(queues) == [Queue.LIGHT]:
        # A verdict that a crash loses is asked for again, so it need not wait for the disk.
        connection_created.connect(commit_without_waiting)
    load_jobs()
    if any(queue.needs_the_solver for queue in queues):
        import_string(settings.JOB_WARM_UP)()
    gc.freeze()  # a collection that walked all of numba would hold up a light


def perform(order: Order) -> None:
    """Run one job. A failure is logged and not retried: whoever waits for it asks again."""
    if order.asker and has_had_their_share(order.asker, order.queue):
        # Move their light job to the slow queue. Drop a slow job, which a poll asks for again.
        if order.queue is Queue.LIGHT:
            current_backend().send(order._replace(queue=Queue.SLOW))
        return
    if order.queue is Queue.SLOW:
        let_the_crowd_pass()
    began = time.process_time()
    try:
        with time_limit(SECONDS_ALLOWED[order.queue]):
            close_old_connections()  # the database may have restarted since the last job
            run_job(order.name, order.arguments)
    except Exception:
        logger.exception("Job %s%r failed", order.name, tuple(order.arguments))
    if order.asker:
        charge_for_work(order.asker, order.queue, round((time.process_time() - began) * 1000))
