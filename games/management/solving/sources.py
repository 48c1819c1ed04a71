"""The positions that a command line names. All are checked before any is searched."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from games.engine.board_text import (
    LARGEST_GAME_BYTES,
    BoardError,
    Form,
    UnclearBoard,
    decoded,
    read_board,
)
from games.engine.board_text.errors import quoted
from games.engine.deals import deal, parse_deal_number
from games.engine.position import CELLS, Position

STANDARD_INPUT = "-"
LARGEST_LIST_BYTES = 64 * 1024 * 1024

_RANGE = re.compile(r"([^-–/]+)[-–]([^-–/]+)")


class BadInput(ValueError):
    """The message is one line that names the cause."""


class Task(NamedTuple):
    name: str
    position: Position


# Deals stay as ranges, so that a million of them take no memory.
Source = range | list[Task]


def tasks_of(sources: Sequence[Source]) -> Iterator[Task]:
    for source in sources:
        if isinstance(source, range):
            yield from (Task(f"Deal {number}", deal(number)) for number in source)
        else:
            yield from source


def read_deals(text: str) -> range:
    """The deals meant by `617` or `1-100`."""
    match = _RANGE.fullmatch(text)
    try:
        first, last = map(parse_deal_number, match.groups() if match else (text, text))
    except ValueError as error:
        raise BadInput(f"{quoted(text)}: {error}") from None
    if first > last:
        raise BadInput(f"{quoted(text)}: A range runs from the lower number to the higher.")
    return range(first, last + 1)


def read_one_board(path: str, cells: int, form: Form | None) -> list[Task]:
    return [_task(_label(path), _read(path, LARGEST_GAME_BYTES), cells, form)]


def read_each_board(path: str, cells: int, form: Form | None) -> list[Task]:
    data = _read(path, LARGEST_LIST_BYTES)
    if len(data) > LARGEST_LIST_BYTES:
        raise BadInput(f"{_label(path)}: That is over {LARGEST_LIST_BYTES >> 20} MB. Split it up.")
    try:
        text = decoded(data)
    except BoardError as error:
        raise BadInput(f"{_label(path)}: {error}") from None
    tasks = [
        _task(f"{_label(path)}, line {number}", line, cells, form)
        for number, line in enumerate(text.splitlines(), start=1)
        if line.strip("\ufeff \t")
    ]
    if not tasks:
        raise BadInput(f"{_label(path)}: There are no boards in it.")
    return tasks


def _task(name: str, text: str | bytes, cells: int, form: Form | None) -> Task:
    try:
        position = read_board(text, form)
    except UnclearBoard as unclear:
        advice = " To say which the lines are, add --rows or --columns."
        helps = form is None and any(_is_clear(text, each) for each in Form)
        raise BadInput(f"{name}: {unclear}{advice if helps else ''}") from None
    except BoardError as error:
        raise BadInput(f"{name}: {error}") from None
    occupied = len(CELLS) - position.empty_cells
    if occupied > cells:
        raise BadInput(f"{name}: It uses {occupied} of the free cells, but --cells is {cells}.")
    return Task(name, position)


def _is_clear(text: str | bytes, form: Form) -> bool:
    try:
        return bool(read_board(text, form))
    except BoardError:
        return False


def _read(path: str, limit: int) -> bytes:
    """At most one byte more than the limit, so that an endless file is refused at once."""
    try:
        if path == STANDARD_INPUT:
            return sys.stdin.buffer.read(limit + 1)
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{_label(path)}: {error.strerror}.") from None


def _label(path: str) -> str:
    if path == STANDARD_INPUT:
        return "Standard input"
    return path if path.isprintable() and path else ascii(path)
