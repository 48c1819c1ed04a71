"""Moves in the standard notation of FreeCell solutions: source, then destination."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.messages import Message
from games.engine.moves import Move
from games.engine.position import CELLS, COLUMNS, HOME, Position
from games.engine.rules import IllegalMove, is_take_back, last_run, play, refusal

WRITTEN_MOVE = re.compile(
    r"(?P<source>[1-8a-d])(?P<place>[1-8a-dh])(?:v(?P<length>[1-9a-d]))?"
    r"|(?P<card>(?:10|[2-9ATJQK])[CDHS])>(?P<target>[1-8a-dh])",
    re.IGNORECASE | re.ASCII,
)


class WrittenMove(NamedTuple):
    """A word that matches `WRITTEN_MOVE`, and the number of the text's line that has it."""

    text: str
    line: int


def standard_notation(position: Position, line: Iterable[Move], *, auto_play: bool) -> str:
    """A line played from `position`. Raises `IllegalMove`.

    >>> from games.engine import deal
    >>> standard_notation(deal(1), map(Move.parse, ["6S>a", "9C>b"]), auto_play=True)
    '1a 2b'
    """
    words = []
    for move in line:
        words.append(move_notation(position, move))
        position = play(position, move, auto_play=auto_play).position
    return " ".join(words)


def move_notation(position: Position, move: Move) -> str:
    """One move. The notation has no form for a take-back, so that stays `CARD>PLACE`."""
    if is_take_back(position, move):
        return str(move)
    word = position.place_of(move.card) + move.place
    cards = len(position.cards_from(move.card))
    # Onto a card only one length of run fits. Into an empty column the length must be given.
    if cards > 1 and move.place in COLUMNS and not position.column(move.place):
        return f"{word}v{cards:x}"
    return word


def notation_under_one_setting(
    position: Position, moves: Sequence[tuple[Move, bool]], *, finishes: bool
) -> tuple[str, bool]:
    """A game's moves, each with its auto-play setting, and the one setting that replays them.

    If auto-play was ever off, its moves are spelt out. So is Finish, if the game `finishes` so.
    """
    auto_play = all(setting for _, setting in moves)
    line, reached = [], position
    for move, setting in moves:
        reached, sent_home = play(reached, move, auto_play=setting)
        line += [move, *(Move(card, HOME) for card in sent_home if not auto_play)]
    while finishes and not reached.is_won:
        line.append(Move(min(reached.exposed_cards()), HOME))
        reached = play(reached, line[-1], auto_play=auto_play).position
    return standard_notation(position, line, auto_play=auto_play), auto_play


def meanings_of(word: str, position: Position) -> list[Move]:
    """The legal moves that a written one can mean, the fewest cards first.

    Raises `IllegalMove` if there is none.
    """
    match = WRITTEN_MOVE.fullmatch(word)
    if match is None:
        raise IllegalMove(Message("That is not a move."))
    if position.is_won:
        raise IllegalMove(Message("The game is already won."))
    if match["card"]:
        place, cards = (
            match["target"].lower(),
            [Card.parse(match["card"].upper().replace("10", "T"))],
        )
    else:
        place = match["place"].lower()
        cards = _cards_meant(position, match["source"].lower(), place, match["length"])
    moves = [Move(card, place) for card in cards]
    reasons = [refusal(position, move) for move in moves]
    if reasons[0] and all(reasons):
        raise IllegalMove(reasons[0])
    return [move for move, reason in zip(moves, reasons, strict=True) if not reason]


def _cards_meant(position: Position, source: str, place: str, length: str | None) -> list[Card]:
    if source in CELLS:
        if not (held := position.cell(source)):
            # Translators: The cell is a letter from a to d, as in a written move.
            raise IllegalMove(Message("Free cell %(cell)s is empty.", cell=source))
        return [held]
    column = position.column(source)
    if not column:
        raise IllegalMove(Message("Column %(column)s is empty.", column=source))
    if length:
        if int(length, 16) > len(column):
            raise IllegalMove(
                Message("Column %(column)s does not have that many cards.", column=source)
            )
        return [column[-int(length, 16)]]
    run = last_run(column)[::-1]
    if place not in COLUMNS:
        return [run[0]]
    if target := position.column(place):
        return [card for card in run if card.builds_on(target[-1])] or [run[0]]
    return list(run)
