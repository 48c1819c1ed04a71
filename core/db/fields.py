"""Model fields that Django lacks."""

import json
import zlib
from typing import Any

from django.db import models


class CompressedJSONField(models.Field[Any, Any]):
    """For repetitive values. Postgres compresses only rows of over 2 KB, and lightly."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: Any) -> bytes:
        return zlib.compress(json.dumps(value, separators=(",", ":")).encode())

    def from_db_value(self, value: bytes | None, *_: object) -> Any:
        return None if value is None else json.loads(zlib.decompress(value))
