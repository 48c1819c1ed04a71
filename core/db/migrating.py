from contextlib import ExitStack
from typing import Any

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper


class WholeMigrations(ExitStack):
    """Applies each migration and records it in one transaction, given an executor's progress.

    Django commits most migrations first. Stopped just then, by Ctrl+C or a full disk, it would
    fail at every later start, on tables that exist already.
    """

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        super().__init__()
        self._connection = connection

    def on_progress(self, action: str, migration: Any = None, fake: bool | None = False) -> None:
        if action in ("apply_start", "unapply_start") and migration.atomic:
            # SQLite's schema changes need this, and it cannot be done inside a transaction.
            self.enter_context(self._connection.constraint_checks_disabled())
            self.enter_context(transaction.atomic(self._connection.alias))
        elif action in ("apply_success", "unapply_success"):
            self.close()
