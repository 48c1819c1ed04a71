"""The numbered deals of Windows FreeCell."""

import re
from collections.abc import Sequence

from games.engine.cards import DECK, Card
from games.engine.messages import Explained, Message
from games.engine.position import Position

LAST_DEAL = 1_000_000
DEAL_TABLE = TABLE_DEALS = range(1, 101)  # the second is its released name
# These touch no statistic. The light does not read this list: it proves them lost by search.
UNWINNABLE_DEALS = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})
DEAL_RANGE_MESSAGE = Message("Deals are numbered from 1 to 1,000,000.")

_NUMBER = r"(\d{1,3}([,.'’\s])\d{3}(?:\2\d{3})?(?!\d)|\d{1,9})"
_NAME = (
    r"(?:(?:microsoft|windows|ms|free ?cell|game|deal|number|no\.?|nr\.?"
    r"|spiel|nummer|partie|donne|num[ée]ro|n\.?[°º]"
    r"|número|núm\.?|nro\.?|partida|reparto|juego|ゲーム|ディール|第)"
    r"[\s:-]*|[#№]\s*)"
)
# A number with a word or a sign before it that makes it a deal's.
NAMED_DEAL = re.compile(rf"{_NAME}{{1,5}}{_NUMBER}\b", re.IGNORECASE)
_TYPED = re.compile(rf"{_NAME}{{0,5}}{_NUMBER}番?", re.IGNORECASE)
_LINKED = re.compile(r"\S*(?:/deal/|[?&]deal=)([0-9]{1,9})/?(?:[?#&]\S*)?")
# As a Japanese keyboard types. NFKC would do more, and read 6² as 62.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def deal(number: int) -> Position:
    """The opening position of a deal.

    >>> deal(1).columns[0]
    (JD, KD, 2S, 4C, 3S, 6D, 6S)
    """
    return shuffled(_in_range(number))


def shuffled(seed: int) -> Position:
    """`deal`, for any number below 2³¹, as published lists of hard deals have them."""
    state = seed
    deck = list(DECK)
    dealt: list[Card] = []
    for left in range(52, 0, -1):
        state = (state * 214013 + 2531011) % 2**31
        index = (state >> 16) % left
        dealt.append(deck[index])
        deck[index] = deck[left - 1]
    return laid_out(dealt)


def laid_out(dealt: Sequence[Card]) -> Position:
    """The opening position of a whole deck, dealt in this order."""
    return Position((None,) * 4, tuple(tuple(dealt[first::8]) for first in range(8)), (0,) * 4)


def parse_deal_number(text: str) -> int:
    """Read a deal number as people type or paste it. Raises `Explained`, giving the range.

    >>> [parse_deal_number(text) for text in ("ms617", "31,465", "https://example.com/deal/4/")]
    [617, 31465, 4]
    """
    text = text.translate(_FULL_WIDTH).strip()
    match = _TYPED.fullmatch(text) or _LINKED.fullmatch(text)
    if not match:
        raise Explained(Message("That is not a deal number."), DEAL_RANGE_MESSAGE)
    return _in_range(int(re.sub(r"\D", "", match[1])))


def _in_range(number: int) -> int:
    if not 1 <= number <= LAST_DEAL:
        raise Explained(Message("There is no deal %(number)s.", number=number), DEAL_RANGE_MESSAGE)
    return number
