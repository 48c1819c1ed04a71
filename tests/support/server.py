"""A real server, as `scripts/run` starts it, with its solver workers.

with Server(folder) as server:
    page.goto(server.url)
"""

import email
import email.policy
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress

import requests

from tests.support.processes import ROOT, Process, free_port, wait_until

MANAGE = [sys.executable, ROOT / "manage.py"]
COMPILE_SECONDS = 600
# How Django's console backend prints a message.
MAIL = re.compile(r"^Content-Type: .*?(?=^-{79}$)", re.MULTILINE | re.DOTALL)


def clean_environment(**variables):
    """This process's environment, without anything that configures FreeCell."""
    ours = ("FREECELL_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PROMETHEUS_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in variables.items()}


class Server(Process):
    """Keeps its data and its log in `folder`. Keyword arguments are environment variables."""

    def __init__(self, folder, *arguments, command=(*MANAGE, "serve"), **variables):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self.environment = clean_environment(**{"FREECELL_DATA_DIR": folder} | variables)
        self._log_read = 0
        super().__init__(
            [*command, "--port", self.port, *arguments],
            folder / f"server-{self.port}.log",
            cwd=folder,
            env=self.environment,
        )

    def start(self):
        super().start()
        for is_up in (self._listens, self.health):  # The first is far cheaper to keep asking.
            wait_until(lambda is_up=is_up: self.check_alive() or is_up(), "the server", seconds=120)
        return self

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def health(self):
        with suppress(requests.RequestException):
            response = requests.get(f"http://127.0.0.1:{self.port}/healthz", timeout=10)
            return response.json() if response.ok else None
        return None

    def wait_for_workers(self, *queues):
        """The first start compiles the solver."""

        def ready():
            self.check_alive()
            assert "worker cannot start" not in self.output(), self.output()[-4000:]
            health = self.health()
            return health and all(
                health["workers"][name] == "ready" for name in queues or ["light"]
            )

        wait_until(ready, "the workers", COMPILE_SECONDS, pause=0.3)
        return self

    def recent_output(self):
        return self.output()[self._log_read :]

    def forget_output(self):
        self._log_read = len(self.output())

    def mail(self, to=None):
        """The messages sent so far, oldest first."""
        messages = [
            email.message_from_bytes(text.encode(), policy=email.policy.default)
            for text in MAIL.findall(self.recent_output())
        ]
        return [message for message in messages if to is None or to in message["To"]]

    def mailed_link(self, to):
        """The first link to a page in the latest message to an address."""
        message = wait_until(lambda: self.mail(to), f"mail to {to}")[-1]
        return re.search(r"https?://[^/\s]+/\S+", message.get_body(["plain"]).get_content())[0]


def manage(*arguments, data_dir, stdin=b"", **variables):
    """Run a management command to its end, on the data in a folder. Its output is in bytes."""
    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        env=clean_environment(FREECELL_DATA_DIR=data_dir, **variables),
        input=stdin,
        capture_output=True,
        timeout=300,
    )
