"""Recognising an open daily in a board, though it has been played on or disguised."""

from datetime import date
from itertools import permutations

from games.daily.deals import open_dailies
from games.engine.cards import BLACK_SUITS, RED_SUITS, Card
from games.engine.deals import deal
from games.engine.position import Column, Position

TELLING_CARDS = 20

# Renaming the suits gives the same game, so long as suits of one colour still share a colour.
_RENAMINGS = [
    suits
    for suits in permutations(range(4))
    if {suits[suit] for suit in RED_SUITS} in ({*RED_SUITS}, {*BLACK_SUITS})
]


def resembled_daily(position: Position) -> date | None:
    """The date of the open daily that the board looks like, or of the latest if there are two."""
    dailies = {day: deal(number).columns for number, day in open_dailies().items()}
    resembled = []
    for suits in _RENAMINGS:
        columns = tuple(
            tuple(Card.of(card.rank, suits[card.suit]) for card in column)
            for column in position.columns
        )
        resembled += [
            day
            for day, dealt in dailies.items()
            if _cards_as_dealt(columns, dealt) >= TELLING_CARDS
        ]
    return max(resembled, default=None)


def _cards_as_dealt(columns: tuple[Column, ...], dealt: tuple[Column, ...]) -> int:
    """How many are in their dealt spot, or on their dealt card, as after reordering columns."""
    return max(len(_spots(columns) & _spots(dealt)), len(_supports(columns) & _supports(dealt)))


def _spots(columns: tuple[Column, ...]) -> set[tuple[Card, int, int]]:
    return {(card, x, y) for x, column in enumerate(columns) for y, card in enumerate(column)}


def _supports(columns: tuple[Column, ...]) -> set[tuple[Card, Card | None]]:
    return {pair for column in columns for pair in zip(column, (None, *column), strict=False)}
