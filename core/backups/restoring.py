import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from core.backups.format import (
    FORMAT,
    BackupError,
    Migration,
    Seal,
    Tables,
    daily_key_fingerprint,
    stored_fields,
    tables_under,
)
from core.db.migrating import WholeMigrations

ROWS_AT_A_TIME = 2_000
_UNREADABLE = (EOFError, OSError, zlib.error, LookupError, TypeError, ValueError)


@dataclass(frozen=True, slots=True)
class Restored:
    rows: int
    same_daily_key: bool


def restore(lines: Iterable[bytes]) -> Restored:
    """Fill a database that has no players, wholly or not at all, and bring it up to date."""
    values = _sealed_values(lines)
    migrations, daily_key = _read_header(values)
    _check_nobody_has_played()
    tables = _migrate_to(migrations)
    try:
        with transaction.atomic():
            rows = _fill(tables, values)
    except (*_UNREADABLE, ValidationError, DataError, IntegrityError) as error:
        raise BackupError(f"The backup is damaged, and nothing was restored: {error}") from error
    call_command("migrate", interactive=False, verbosity=0)
    return Restored(rows, same_daily_key=daily_key == daily_key_fingerprint())


def _sealed_values(lines: Iterable[bytes]) -> Iterator[Any]:
    """The values before the closing line. Raises at the end if they are not those it sealed."""
    seal, rest = Seal(), iter(lines)
    for line in rest:
        value = json.loads(line)
        if isinstance(value, dict) and "end" in value:
            # Reading to the very end also makes gzip check its own sum.
            if value != seal.closing() or any(after.strip() for after in rest):
                raise ValueError("it has changed since it was written")
            return
        seal.cover(line)
        yield value
    raise EOFError("it stops before its end")


def _read_header(values: Iterator[Any]) -> tuple[list[Migration], str]:
    try:
        header: dict[str, Any] = next(values, {})
        if header["format"] != FORMAT:
            raise ValueError
        return [(app, name) for app, name in header["migrations"]], header["daily_key"]
    except _UNREADABLE:
        raise BackupError("That is not a backup that this version can read.") from None


def _check_nobody_has_played() -> None:
    existing = connection.introspection.table_names()
    for model in map(apps.get_model, settings.RESTORE_NEEDS_EMPTY):
        if model._meta.db_table in existing and model._base_manager.exists():
            raise BackupError("This database has players in it. Restore into a new one.")


def _migrate_to(migrations: list[Migration]) -> Tables:
    whole_migrations = WholeMigrations(connection)
    executor = MigrationExecutor(connection, whole_migrations.on_progress)
    for app, name in migrations:
        if (app, name) not in executor.loader.graph.nodes:
            raise BackupError(f"The backup needs migration {app}.{name}, which this version lacks.")
    with whole_migrations:
        executor.migrate(migrations)
    return tables_under(executor.loader, migrations)


def _fill(tables: Tables, values: Iterator[Any]) -> int:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for table in tables:  # migrations store a few rows, which the backup has too
            cursor.execute(f"DELETE FROM {quote(table)}")
        count = 0
        for heading, rows in _batches(values):
            _insert(tables[heading["table"]], heading["columns"], rows)
            count += len(rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    return count


def _batches(values: Iterator[Any]) -> Iterator[tuple[dict[str, Any], list[list[Any]]]]:
    heading: dict[str, Any] = {}
    rows: list[list[Any]] = []
    for value in values:
        if rows and (isinstance(value, dict) or len(rows) == ROWS_AT_A_TIME):
            yield heading, rows
            rows = []
        if isinstance(value, dict):
            heading = value
        else:
            rows.append(value)
    if rows:
        yield heading, rows


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """In SQL, because the ORM would put the present time in place of some stored ones."""
    quote = connection.ops.quote_name
    fields = [stored_fields(model)[column] for column in columns]
    names = ", ".join(quote(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    prepared = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})"
        cursor.executemany(statement, prepared)
