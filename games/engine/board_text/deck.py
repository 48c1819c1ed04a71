"""Whether the cards in a text make up a deck."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.board_text.errors import BoardError
from games.engine.cards import DECK, KING, RANKS, SUITS, Card
from games.engine.position import Position

MOST_CARDS_NAMED = 8
NOTHING_HOME = (0, 0, 0, 0)
DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]
DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
# A deal that lacks this few cards has more likely lost them in typing than sent them home.
LIKELY_SLIPS = 2


class Placed(NamedTuple):
    """A card, and where the text has it, as in "on line 3"."""

    card: Card
    where: str


def check_deck(in_play: list[Placed], home: tuple[int, ...] | None) -> None:
    """Raise `BoardError` unless every card is in play or at home, once.

    `home` is `None` if the text leaves the foundations to be worked out.
    """
    seen: dict[Card, str] = {}
    faults = []
    for card, where in in_play:
        if card in seen:
            places = f"both times {where}" if seen[card] == where else f"{seen[card]} and {where}"
            faults.append(f"The {_named(card)} is there twice, {places}.")
        elif home and card.rank <= home[card.suit]:
            faults.append(f"The {_named(card)} is there twice, on its foundation and {where}.")
        seen.setdefault(card, where)
    tops = home or (NOTHING_HOME if len(in_play) >= len(DECK) else _implied_home(seen))
    missing = [card for card in DECK if card not in seen and card.rank > tops[card.suit]]
    if faults or missing:
        raise BoardError(" ".join(faults[:1] + ([_missing_message(missing)] if missing else [])))


def refuse_short_deal(position: Position) -> None:
    """An Ace left out of a typed deal must not silently count as home."""
    absent = [card for card in DECK if card.rank <= position.home[card.suit]]
    lengths = [len(column) for column in position.columns]
    as_dealt = all(length <= dealt for length, dealt in zip(lengths, DEALT_COLUMNS, strict=True))
    as_dealt |= is_nearly_dealt_rows([length for length in lengths if length])
    if as_dealt and not any(position.cells) and 0 < len(absent) <= LIKELY_SLIPS:
        tops = {card.suit: f"{SUITS[card.suit]}-{RANKS[card.rank - 1]}" for card in absent}
        raise BoardError(
            f"{_missing_message(absent)} For cards that are home, add the line "
            f'"Foundations: {" ".join(tops.values())}".'
        )


def is_nearly_dealt_rows(lengths: list[int]) -> bool:
    """Whether lines of these lengths are a deal on the table, give or take a slip or two."""
    slips = sum(abs(length - dealt) for length, dealt in zip(lengths, DEALT_ROWS, strict=False))
    return len(lengths) == len(DEALT_ROWS) and slips <= LIKELY_SLIPS


def _missing_message(cards: list[Card]) -> str:
    if len(cards) == 1:
        return f"The {_named(cards[0])} is missing."
    more = " and more" if len(cards) > MOST_CARDS_NAMED else ""
    return f"{len(cards)} cards are missing: {', '.join(map(str, cards[:MOST_CARDS_NAMED]))}{more}."


def _implied_home(in_play: Iterable[Card]) -> tuple[int, ...]:
    home = [KING] * 4
    for card in in_play:
        home[card.suit] = min(home[card.suit], card.rank - 1)
    return tuple(home)


def _named(card: Card) -> str:
    return f"{card.name} ({card})"
