"""What writing and restoring agree on."""

import hashlib
import json
from base64 import b64encode
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django.utils.crypto import salted_hmac
from django.utils.duration import duration_iso_string

FORMAT = "freecell-backup-1"

Migration = tuple[str, str]
Tables = dict[str, type[Model]]


class BackupError(Exception):
    """The message tells the operator what is wrong."""


class Seal:
    """The closing line, which holds a digest of all the lines before it."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()

    def cover(self, line: bytes) -> bytes:
        self._digest.update(line.strip() + b"\n")  # a copy may have changed the line ends
        return line

    def closing(self) -> dict[str, str]:
        return {"end": self._digest.hexdigest()}


def tables_under(loader: MigrationLoader, migrations: list[Migration]) -> Tables:
    """The models as they were after those migrations, by table name."""
    state = loader.graph.make_state(migrations, real_apps=loader.unmigrated_apps)
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def stored_fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    fields = model._meta.local_concrete_fields
    return {field.attname: field for field in fields if not field.generated}


def daily_key_fingerprint() -> str:
    return salted_hmac("backup", "", secret=settings.DAILY_KEY, algorithm="sha256").hexdigest()[:16]


def line_of(value: object) -> bytes:
    return json.dumps(value, default=_as_text, separators=(",", ":")).encode() + b"\n"


def _as_text(value: object) -> str:
    """In the forms that fields' `to_python` reads. Django's own encoder drops microseconds."""
    match value:
        case date():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case UUID():
            return str(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")
