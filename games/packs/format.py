"""The bytes of a pack's two parts. docs/storage.md describes them.

Boards and lines are kept as text, so reading a pack needs neither the rules nor the solver. Every
version must stay readable: backups hold packs, and so does the migration that undoes packing.
"""

import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

VERSION = 1

STEP_COLUMNS = (
    *("id", "parent_id", "depth", "move", "auto_play", "on_line", "board"),
    *("verdict", "states", "searched_deeply", "line", "line_auto_play", "needs_auto_play_off"),
    "polish",
)
EVENT_COLUMNS = (
    *("number", "kind", "request_id", "version", "step_id", "move", "taken_back"),
    *("auto_play", "light", "at", "clock"),
)

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_UUID_BYTES = 16
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)

# To a whole number, and back.
_Scale = tuple[Callable[[Any], int], Callable[[int], Any]]
_MOMENT: _Scale = (lambda at: (at - _EPOCH) // _TICK, lambda ticks: _EPOCH + ticks * _TICK)
_SPAN: _Scale = (lambda span: span // _TICK, lambda ticks: ticks * _TICK)
# These change little from row to row, so each value is stored as its difference from the last.
_RUNNING: dict[str, _Scale] = {
    **dict.fromkeys(("id", "parent_id", "depth", "number", "version", "step_id"), (int, int)),
    "at": _MOMENT,
    "clock": _SPAN,
}


class Columns:
    """One part of a pack. A column is converted only when it is asked for."""

    def __init__(self, names: Sequence[str], packed: bytes | memoryview) -> None:
        version, stream = packed[0], zlib.decompressobj()
        if version != VERSION:
            raise ValueError(f"This pack is in format {version}, which needs a later release.")
        self.names = names
        self._stored = dict(zip(names, json.loads(stream.decompress(packed[1:])), strict=True))
        self._uuids = stream.unused_data
        self._read: dict[str, list[Any]] = {}

    def __len__(self) -> int:
        return len(self._stored["move"])

    def __getitem__(self, name: str) -> list[Any]:
        if name not in self._read:
            column = self._stored[name]
            if name in _RUNNING:
                column = _sums(column, _RUNNING[name][1])
            elif name == "request_id":
                uuids = _uuids_in(self._uuids)
                column = [next(uuids) if each is None else each for each in column]
            self._read[name] = column
        return self._read[name]

    def rows(self, names: Sequence[str] = ()) -> list[tuple[Any, ...]]:
        return list(zip(*(self[name] for name in names or self.names), strict=True))


def encode(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> bytes:
    columns, uuids = [], b""
    for index, name in enumerate(names):
        column = [row[index] for row in rows]
        if name in _RUNNING:
            column = _differences(column, _RUNNING[name][0])
        elif name == "request_id":  # They are random, and take nearly half as much again as text.
            uuids = b"".join(UUID(each).bytes for each in column if _UUID.fullmatch(each))
            column = [None if _UUID.fullmatch(each) else each for each in column]
        columns.append(column)
    text = json.dumps(columns, separators=(",", ":"))
    return bytes([VERSION]) + zlib.compress(text.encode()) + uuids


def _uuids_in(raw: bytes) -> Iterator[str]:
    return (str(UUID(bytes=raw[at : at + _UUID_BYTES])) for at in range(0, len(raw), _UUID_BYTES))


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
