from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction


class Command(migrate.Command):
    """Applies each migration and records it in one transaction.

    Django commits most migrations first. Stopped just then, by Ctrl+C or a full disk, it would
    fail at every later start, on tables that exist already.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        self._connection = connections[options["database"]]
        with ExitStack() as self._one_migration:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in ("apply_start", "unapply_start") and migration.atomic:
            # SQLite's schema changes need this, and it cannot be done inside a transaction.
            self._one_migration.enter_context(self._connection.constraint_checks_disabled())
            self._one_migration.enter_context(transaction.atomic(self._connection.alias))
        elif action in ("apply_success", "unapply_success"):
            self._one_migration.close()
        super().migration_progress_callback(action, migration, fake)
