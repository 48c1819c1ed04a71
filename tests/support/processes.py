"""Starting, watching and stopping the real processes that tests and benchmarks use."""

import ctypes
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]
PR_SET_PDEATHSIG = 1


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what="the condition", seconds=60, pause=0.05):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}"
        time.sleep(pause)
    return value


def find_program(*names):
    """The first of these on the PATH, or where Debian hides Postgres's programs."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([*debian, os.environ.get("PATH", "")])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _on_losing_its_parent(send):
    """So that a test run which is killed leaves no servers behind. Only Linux can do this."""
    if sys.platform != "linux":
        return None
    return partial(ctypes.CDLL(None).prctl, PR_SET_PDEATHSIG, int(send))


class Process:
    """A program whose output is kept in a file. It can be stopped and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, **options):
        self.command = [str(word) for word in command]
        self.log = log
        self.options = options
        self.popen = None

    def start(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=_on_losing_its_parent(self.stop_signal),
                **self.options,
            )
        return self

    @property
    def is_running(self):
        return bool(self.popen) and self.popen.poll() is None

    def output(self):
        return self.log.read_text(errors="replace")

    def check_alive(self):
        assert self.popen.poll() is None, f"{self.command} stopped:\n{self.output()[-4000:]}"

    def descendants(self):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.popen.pid).children(recursive=True)
        return []

    @contextmanager
    def suspended(self):
        """As in a tunnel: requests are neither refused nor answered, until they all arrive."""
        processes = [psutil.Process(self.popen.pid), *self.descendants()]
        for process in processes:
            process.suspend()
        try:
            yield
        finally:
            for process in processes:
                process.resume()

    def kill(self):
        """SIGKILL, for this process alone."""
        self.popen.kill()
        self.popen.wait()

    def stop(self):
        if not self.is_running:
            return
        descendants = self.descendants()
        self.popen.send_signal(self.stop_signal)
        try:
            self.popen.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()
