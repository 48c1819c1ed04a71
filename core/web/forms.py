"""JSON in a form."""

import json
import math
import re
from typing import Any

DEEPEST = 16
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class PlainJSON(json.JSONDecoder):
    """For a `JSONField`, which expects only `JSONDecodeError`, and a value that can be stored."""

    def decode(self, s: str, *_: Any) -> Any:
        try:
            value = super().decode(s)
        except (RecursionError, ValueError) as error:  # the second for thousands of digits
            raise json.JSONDecodeError("Cannot be read", s, 0) from error
        if not _is_plain(value, DEEPEST):
            raise json.JSONDecodeError("Cannot be stored", s, 0)
        return value


def _is_plain(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return depth > 0 and all(_is_plain(each, depth - 1) for each in value)
    if isinstance(value, str):
        return not _UNSTORABLE.search(value)
    return not isinstance(value, float) or math.isfinite(value)
