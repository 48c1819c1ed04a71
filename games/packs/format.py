"""A pack's bytes: a version byte, then a JSON object of columns, compressed by zlib.

Boards and lines are kept as text, so reading a pack needs neither the rules nor the solver. Every
version must stay readable: backups hold packs, and so does the migration that undoes packing.
"""

import json
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

VERSION = 1

STEP_COLUMNS = (
    *("id", "parent_id", "depth", "move", "auto_play", "on_line", "board"),
    *("verdict", "states", "searched_deeply", "line", "line_auto_play", "needs_auto_play_off"),
    *("polish", "asked_for", "asked_at"),
)
EVENT_COLUMNS = (
    *("number", "kind", "request_id", "version", "step_id", "move", "taken_back"),
    *("auto_play", "light", "at", "clock"),
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)

# To a whole number, and back.
_Scale = tuple[Callable[[Any], int], Callable[[int], Any]]
_MOMENT: _Scale = (lambda at: (at - _EPOCH) // _TICK, lambda ticks: _EPOCH + ticks * _TICK)
_SPAN: _Scale = (lambda span: span // _TICK, lambda ticks: ticks * _TICK)
# These change little from row to row, so each value is stored as its difference from the last.
_RUNNING: dict[str, _Scale] = {
    **dict.fromkeys(("id", "parent_id", "depth", "number", "version", "step_id"), (int, int)),
    "asked_at": _MOMENT,
    "at": _MOMENT,
    "clock": _SPAN,
}


class Columns:
    """One part of a pack. A column is converted only when it is asked for."""

    def __init__(self, packed: bytes | memoryview) -> None:
        version, body = bytes(packed)[0], packed[1:]
        if version != VERSION:
            raise ValueError(f"This pack is in format {version}, which needs a later release.")
        self._stored: dict[str, list[Any]] = json.loads(zlib.decompress(body))
        self._read: dict[str, list[Any]] = {}

    def __len__(self) -> int:
        return len(self._stored["move"])

    def __getitem__(self, name: str) -> list[Any]:
        if name not in self._read:
            stored = self._stored[name]
            self._read[name] = _sums(stored, _RUNNING[name][1]) if name in _RUNNING else stored
        return self._read[name]

    def rows(self, names: Sequence[str]) -> list[tuple[Any, ...]]:
        return list(zip(*(self[name] for name in names), strict=True))


def encode(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> bytes:
    columns = {name: [row[index] for row in rows] for index, name in enumerate(names)}
    return encode_columns(columns)


def encode_columns(columns: Mapping[str, list[Any]]) -> bytes:
    stored = {
        name: _differences(values, _RUNNING[name][0]) if name in _RUNNING else values
        for name, values in columns.items()
    }
    return bytes([VERSION]) + zlib.compress(json.dumps(stored, separators=(",", ":")).encode())


def _differences(values: Iterable[Any], to_number: Callable[[Any], int]) -> list[int | None]:
    last = 0
    differences: list[int | None] = []
    for value in values:
        if value is None:
            differences.append(None)
        else:
            number = to_number(value)
            differences.append(number - last)
            last = number
    return differences


def _sums(differences: Iterable[int | None], from_number: Callable[[int], Any]) -> list[Any]:
    total = 0
    return [None if each is None else from_number(total := total + each) for each in differences]
