"""Recognising a deal in a board, though it has been played on or disguised."""

from itertools import permutations

from games.engine.cards import BLACK_SUITS, DECK, RED_SUITS, Card
from games.engine.position import Position

TELLING_CARDS = 20

_CARDS = len(DECK)
_ON_THE_TABLE, _ABSENT = _CARDS, 255
_DEEPER_THAN_DEALT = 7
_AS_NAMED = {str(card): card for card in DECK}
# Renaming the suits gives the same game, so long as suits of one colour still share a colour.
_RENAMINGS = [
    {str(card): Card.of(card.rank, suits[card.suit]) for card in DECK}
    for suits in permutations(range(4))
    if {suits[suit] for suit in RED_SUITS} in ({*RED_SUITS}, {*BLACK_SUITS})
]


def fingerprint(board: Position | str) -> bytes:
    """Each card's spot, and then the card that each lies on. A text is in the one-line form."""
    return _fingerprint(str(board), _AS_NAMED)


def could_be_a_deal(position: Position) -> bool:
    return sum(map(len, position.columns)) >= TELLING_CARDS


class Likeness:
    """Compares one board with many. In each comparison, one of the two must be a whole deal.

    >>> from games.engine.deals import deal
    >>> [Likeness(deal(1)).matches(fingerprint(deal(number))) for number in (1, 2)]
    [True, False]
    """

    def __init__(self, position: Position) -> None:
        board = str(position)
        self._disguises = [int.from_bytes(_fingerprint(board, names)) for names in _RENAMINGS]

    def matches(self, other: bytes | memoryview) -> bool:
        """Whether enough cards are in their dealt spot, or on their dealt card in any column."""
        theirs = int.from_bytes(other)
        for ours in self._disguises:
            differences = (ours ^ theirs).to_bytes(2 * _CARDS)
            in_spot, on_card = differences.count(0, 0, _CARDS), differences.count(0, _CARDS)
            if max(in_spot, on_card) >= TELLING_CARDS:
                return True
        return False


def _fingerprint(board: str, names: dict[str, Card]) -> bytes:
    marks = bytearray([_ABSENT] * 2 * _CARDS)
    for x, column in enumerate(board.split("|")[1:]):
        beneath = _ON_THE_TABLE
        for y, code in enumerate(column.replace("-", "").split()):
            card = names[code]
            marks[card], marks[_CARDS + card] = 8 * x + min(y, _DEEPER_THAN_DEALT), beneath
            beneath = card
    return bytes(marks)
