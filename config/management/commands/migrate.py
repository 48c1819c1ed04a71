from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from core.db.migrating import WholeMigrations


class Command(migrate.Command):
    """Django's, except that a migration which is cut short is always undone."""

    def handle(self, *args: Any, **options: Any) -> None:
        with WholeMigrations(connections[options["database"]]) as self._whole_migrations:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        self._whole_migrations.on_progress(action, migration, fake)
        super().migration_progress_callback(action, migration, fake)
