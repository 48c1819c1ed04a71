import gzip
import os
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.backups import BackupError, write_backup


class Command(BaseCommand):
    help = (
        "Copy the database to a file, while play goes on. Either kind of database can restore it."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="compressed if it ends in .gz; - is standard output")

    def handle(self, file: str, **_: Any) -> None:
        try:
            rows = write_backup(sys.stdout.buffer.write) if file == "-" else _write(Path(file))
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stderr.write(f"Backed up {rows:,} rows.", self.style.SUCCESS)


def _write(path: Path) -> int:
    """Only its owner can read the file, and an earlier backup stays until this one is whole."""
    if path.exists() and not path.is_file():
        raise BackupError(f"Cannot write {path}: it is not an ordinary file.")
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            with gzip.open(draft, "wb") if path.suffix == ".gz" else nullcontext(draft) as output:
                rows = write_backup(output.write)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return rows
