"""Where a move puts its card, as a player sees it. The table shows no numbers or letters."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.position import CELLS, HOME, Position


class Spot(StrEnum):
    CARD = "card"
    EMPTY_COLUMN = "empty_column"
    CELL = "cell"
    FOUNDATION = "foundation"


class Destination(NamedTuple):
    """`onto` is the card that is built on, where the spot is one."""

    spot: Spot
    onto: Card | None = None


def destination_of(move: Move, before: Position) -> Destination:
    if move.place == HOME:
        return Destination(Spot.FOUNDATION)
    if move.place in CELLS:
        return Destination(Spot.CELL)
    column = before.column(move.place)
    return Destination(Spot.CARD, column[-1]) if column else Destination(Spot.EMPTY_COLUMN)
