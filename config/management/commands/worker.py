from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.management.arguments import add_processes_argument, require_redis
from core.jobs import Queue


class Command(BaseCommand):
    help = "Run a Celery worker for one queue."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=[queue.value for queue in Queue])
        add_processes_argument(parser, default=2)

    def handle(self, queue: str, processes: int, **_: Any) -> None:
        require_redis()
        from config.celery import app

        app.start(
            [
                "--quiet",
                "worker",
                f"--queues={queue}",
                f"--hostname={queue}@%h",
                f"--concurrency={processes}",
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )
