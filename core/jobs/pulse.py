"""How a pool learns that one of its processes is frozen, or stuck in a job, and ends it.

Celery's time limits would not do: they start only once a process has accepted its job.
"""

import logging
import os
import signal
import struct
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from threading import Thread

logger = logging.getLogger(__name__)

CHECK_SECONDS = 2
# Checks are counted, not seconds, so that a machine which was asleep ends nothing on waking.
SILENT_CHECKS = 4
_PID = struct.Struct("i")

_deadline = inf


def start_pulse(pipe: int) -> None:
    """In a pool's process: keep writing its id, unless the job in hand is past its limit."""

    def beat() -> None:
        while True:
            if time.monotonic() < _deadline:
                with suppress(OSError):  # nobody reads while the pool waits for Redis
                    os.write(pipe, _PID.pack(os.getpid()))
            time.sleep(CHECK_SECONDS / 2)

    Thread(target=beat, daemon=True).start()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    global _deadline
    _deadline = time.monotonic() + seconds
    try:
        yield
    finally:
        _deadline = inf


class Pulses:
    """The pool's side. Its processes all write to `pipe`."""

    def __init__(self) -> None:
        self._reader, self.pipe = os.pipe()
        os.set_blocking(self._reader, False)
        os.set_blocking(self.pipe, False)
        self._silences: dict[int, int] = {}

    def check(self, pids: Iterable[int]) -> bool:
        """Kill the processes that have long been silent. Returns whether any was heard."""
        heard = set()
        with suppress(BlockingIOError):
            heard = {pid for (pid,) in _PID.iter_unpack(os.read(self._reader, 65_536))}
        self._silences = {
            pid: 0 if pid in heard else self._silences.get(pid, 0) + 1 for pid in pids
        }
        for pid, checks in self._silences.items():
            if checks == SILENT_CHECKS:
                logger.error("Worker process %d is frozen or stuck in a job; ending it", pid)
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        return 0 in self._silences.values()
