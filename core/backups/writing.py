from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from core.backups.format import (
    FORMAT,
    BackupError,
    Migration,
    Seal,
    daily_key_fingerprint,
    line_of,
    stored_fields,
    tables_under,
)


def write_backup(write: Callable[[bytes], object]) -> int:
    """Write the database as it is at one instant, while play goes on. Returns how many rows."""
    rows, seal = 0, Seal()
    with _snapshot():
        loader = MigrationLoader(connection)
        migrations = _latest_applied(loader)
        header = {"format": FORMAT, "migrations": migrations, "daily_key": daily_key_fingerprint()}
        write(seal.cover(line_of(header)))
        for table, model in sorted(tables_under(loader, migrations).items()):
            if model._meta.label in settings.BACKUP_LEAVES_OUT:
                continue
            columns = list(stored_fields(model))
            write(seal.cover(line_of({"table": table, "columns": columns})))
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                write(seal.cover(line_of(row)))
                rows += 1
        write(line_of(seal.closing()))
    return rows


def _latest_applied(loader: MigrationLoader) -> list[Migration]:
    """The last migration of each app that this database has had."""
    applied = set(loader.applied_migrations) & set(loader.graph.nodes)
    if not applied:
        raise BackupError("The database is empty. Check DATABASE_URL and FREECELL_DATA_DIR.")
    superseded = {
        parent.key
        for key in applied
        for parent in loader.graph.node_map[key].parents
        if parent.key[0] == key[0]
    }
    return sorted(applied - superseded)


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # `atomic` would take the write lock, and stop every game until the backup was done.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
