from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from config import children, launcher
from config.management.arguments import add_processes_argument
from core.jobs import Queue

CELERY_COMMANDS = [
    ["worker", Queue.LIGHT],
    ["worker", Queue.SLOW, "--processes=1"],
    ["worker", Queue.MAIL, "--processes=1"],
    ["beat"],
]


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def host_name(text: str) -> str:
    """An empty one would mean every address, and open the site to the network by accident."""
    host = text.strip().removeprefix("[").removesuffix("]")
    with suppress(UnicodeError):
        if host.encode("idna"):
            return host
    raise ArgumentTypeError(f"give an address or a name, such as 127.0.0.1, not {text!r}")


def site_url(host: str, address: str, port: int) -> str:
    """By the name localhost wherever that leads here, because passkeys need a name."""
    if address in ("127.0.0.1", "::1", "0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Command(BaseCommand):
    help = "Migrate the database and serve the whole game, solver included."
    # They would import every view, and the launcher itself serves none.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", type=host_name, default="127.0.0.1", help="default: %(default)s"
        )
        parser.add_argument("--port", type=port_number, default=8000, help="default: %(default)s")
        add_processes_argument(parser, default=1)
        parser.add_argument(
            "--web-only",
            action="store_true",
            help="run neither migrate nor collectstatic, nor Celery's workers and beat",
        )

    def handle(self, host: str, port: int, processes: int, web_only: bool, **_: Any) -> None:
        address = launcher.free_address(host, port)
        if not web_only:
            call_command("migrate", interactive=False, verbosity=0)
            if settings.FREECELL_PRODUCTION:
                call_command("collectstatic", interactive=False, verbosity=0)

        def announce() -> None:
            self.stdout.write(f"FreeCell is at {site_url(host, address, port)} (Ctrl+C stops it)")
            self.stdout.flush()

        with children.running(CELERY_COMMANDS if settings.REDIS_URL and not web_only else []):
            launcher.serve(address, port, processes, when_listening=announce)
