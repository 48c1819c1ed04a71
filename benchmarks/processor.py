"""The processor time that servers use."""

import time
from collections.abc import Collection
from contextlib import suppress

import psutil

from tests.support.processes import wait_until

IDLE_CORES = 0.1


def processor_seconds(pid: int) -> float:
    """Of a process and all its children, those that have ended included."""
    total, top = 0.0, psutil.Process(pid)
    for process in (top, *top.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def wait_until_idle(pids: Collection[int]) -> None:
    """For the slow work of starting, or of earlier wins, to end."""

    def is_idle() -> bool:
        before = sum(map(processor_seconds, pids))
        time.sleep(1)
        return sum(map(processor_seconds, pids)) - before < IDLE_CORES

    wait_until(is_idle, "an idle server", seconds=600)
