"""Whether the cards in a text make up a deck."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.board_text.errors import BoardError
from games.engine.cards import DECK, KING, RANKS, SUITS, Card
from games.engine.messages import CardName, Counted, Message
from games.engine.position import Position

MOST_CARDS_NAMED = 8
NOTHING_HOME = (0, 0, 0, 0)
DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]
DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
# A deal that lacks this few cards has more likely lost them in typing than sent them home.
LIKELY_SLIPS = 2


class Placed(NamedTuple):
    """A card and its line. A board on one line gives its column, or neither for a free cell."""

    card: Card
    line: int | None = None
    column: str | None = None


def check_deck(in_play: list[Placed], home: tuple[int, ...] | None) -> None:
    """Raise `BoardError` unless every card is in play or at home, once.

    `home` is `None` if the text leaves the foundations to be worked out.
    """
    seen: dict[Card, Placed] = {}
    faults = []
    for placed in in_play:
        card = placed.card
        if card in seen:
            faults.append(_twice(seen[card], placed))
        elif home and card.rank <= home[card.suit]:
            faults.append(_also_home(placed))
        seen.setdefault(card, placed)
    tops = home or (NOTHING_HOME if len(in_play) >= len(DECK) else _implied_home(seen))
    missing = [card for card in DECK if card not in seen and card.rank > tops[card.suit]]
    if faults or missing:
        raise BoardError(*faults[:1], *([_missing(missing)] if missing else []))


def refuse_short_deal(position: Position) -> None:
    """An Ace left out of a typed deal must not silently count as home."""
    absent = [card for card in DECK if card.rank <= position.home[card.suit]]
    lengths = [len(column) for column in position.columns]
    as_dealt = all(length <= dealt for length, dealt in zip(lengths, DEALT_COLUMNS, strict=True))
    as_dealt |= is_nearly_dealt_rows([length for length in lengths if length])
    if as_dealt and not any(position.cells) and 0 < len(absent) <= LIKELY_SLIPS:
        tops = {card.suit: f"{SUITS[card.suit]}-{RANKS[card.rank - 1]}" for card in absent}
        raise BoardError(
            _missing(absent),
            # Translators: "Foundations:" stays in English. The tops are like D-A.
            Message(
                'For cards that are home, add the line "Foundations: %(tops)s".',
                tops=" ".join(tops.values()),
            ),
        )


def is_nearly_dealt_rows(lengths: list[int]) -> bool:
    """Whether lines of these lengths are a deal on the table, give or take a slip or two."""
    slips = sum(abs(length - dealt) for length, dealt in zip(lengths, DEALT_ROWS, strict=False))
    return len(lengths) == len(DEALT_ROWS) and slips <= LIKELY_SLIPS


def _twice(first: Placed, second: Placed) -> Message:
    named = _named(first.card)
    if first.line and first == second:
        # Translators: The name is like "Queen of hearts", and the code like QH.
        return Message(
            "The %(name)s (%(code)s) is there twice, both times on line %(line)s.",
            line=first.line,
            **named,
        )
    if first.line:
        return Message(
            "The %(name)s (%(code)s) is there twice, on line %(first)s and on line %(second)s.",
            first=first.line,
            second=second.line,
            **named,
        )
    if not second.column:
        return Message(
            "The %(name)s (%(code)s) is there twice, both times in the free cells.", **named
        )
    if not first.column:
        return Message(
            "The %(name)s (%(code)s) is there twice, in the free cells and in column %(column)s.",
            column=second.column,
            **named,
        )
    if first == second:
        return Message(
            "The %(name)s (%(code)s) is there twice, both times in column %(column)s.",
            column=first.column,
            **named,
        )
    return Message(
        "The %(name)s (%(code)s) is there twice, in column %(first)s and in column %(second)s.",
        first=first.column,
        second=second.column,
        **named,
    )


def _also_home(placed: Placed) -> Message:
    named = _named(placed.card)
    if placed.line:
        return Message(
            "The %(name)s (%(code)s) is there twice, on its foundation and on line %(line)s.",
            line=placed.line,
            **named,
        )
    if placed.column:
        return Message(
            "The %(name)s (%(code)s) is there twice, on its foundation and in column %(column)s.",
            column=placed.column,
            **named,
        )
    return Message(
        "The %(name)s (%(code)s) is there twice, on its foundation and in the free cells.", **named
    )


def _missing(cards: list[Card]) -> Message:
    if len(cards) == 1:
        # Translators: The name is like "Queen of hearts", and the code like QH.
        return Message("The %(name)s (%(code)s) is missing.", **_named(cards[0]))
    codes = tuple(map(str, cards[:MOST_CARDS_NAMED]))
    if len(cards) > MOST_CARDS_NAMED:
        return Counted(
            "%(count)s card is missing: %(codes)s and more.",
            "%(count)s cards are missing: %(codes)s and more.",
            len(cards),
            codes=codes,
        )
    return Counted(
        "%(count)s card is missing: %(codes)s.",
        "%(count)s cards are missing: %(codes)s.",
        len(cards),
        codes=codes,
    )


def _implied_home(in_play: Iterable[Card]) -> tuple[int, ...]:
    home = [KING] * 4
    for card in in_play:
        home[card.suit] = min(home[card.suit], card.rank - 1)
    return tuple(home)


def _named(card: Card) -> dict[str, object]:
    return {"name": CardName(card), "code": str(card)}
