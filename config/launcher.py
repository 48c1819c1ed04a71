"""Serves the site with Granian."""

import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing import resource_tracker
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from django.core.management import CommandError
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

from config.children import GRACE_SECONDS, stop_with_parent
from core.crowding import THREADS


class _Server(MPServer):
    def startup(self, *args: Any) -> None:
        """Starts the web processes with Ctrl+C blocked, and so leaves it to the launcher.

        One that was still loading would print a traceback.
        """
        resource_tracker.ensure_running()  # the first spawn would start it, and undo the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            super().startup(*args)  # type: ignore[no-untyped-call]
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def free_address(host: str, port: int) -> str:
    """The host's address, since Granian takes no names.

    Its port must be free: Granian would share it, and each server would get half the requests.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as listener:
            return str(listener.getsockname()[0])
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise CommandError(
            f"Cannot listen on {host}:{port} ({reason}). Choose another with --port or --host."
        ) from error


def serve(address: str, port: int, processes: int, when_listening: Callable[[], None]) -> None:
    """Returns after Ctrl+C or SIGTERM."""
    connections.close_all()  # the launcher has no more use for them
    # A fork would copy any lock that another thread holds just then, and never see it released.
    multiprocessing.set_start_method("spawn", force=True)
    server = _Server(
        "config.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=processes,
        blocking_threads=THREADS,
        blocking_threads_idle_timeout=600,  # each keeps a database connection
        backlog=4096 * processes,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=GRACE_SECONDS,
        log_dictconfig={"loggers": {"_granian": {}}},  # through our own handler
        log_level=LogLevels.error,
    )
    Thread(target=_await_port, args=(address, port, when_listening), daemon=True).start()
    with ExitStack() as cleanup:
        if processes > 1:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="freecell-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        server.serve(target_loader=partial(_load_application, os.getpid()), wrap_loader=False)


def _load_application(launcher: int) -> Callable[..., Any]:
    stop_with_parent(launcher)

    from config.wsgi import application

    return application


def _await_port(address: str, port: int, then: Callable[[], None]) -> None:
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        time.sleep(0.1)
        with suppress(OSError), socket.create_connection((address, port), timeout=1):
            break
    then()
