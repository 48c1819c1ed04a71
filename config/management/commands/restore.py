import gzip
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.backups import BackupError, restore

GZIP_MAGIC = b"\x1f\x8b"
STANDARD_INPUT = 0


class Command(BaseCommand):
    help = "Fill a new database from a backup, made by this version or an earlier one."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- is standard input")

    def handle(self, file: str, **_: Any) -> None:
        try:
            with open(STANDARD_INPUT if file == "-" else file, "rb") as source:  # noqa: PTH123
                is_compressed = source.peek(2).startswith(GZIP_MAGIC)
                restored = restore(gzip.GzipFile(fileobj=source) if is_compressed else source)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {restored.rows:,} rows.")
        if not restored.same_daily_key:
            self.stderr.write(
                "The backup was made with another daily key. Its stored dailies are kept; set "
                "FREECELL_DAILY_KEY to the old key to keep the later ones the same too."
            )
