"""Frames for stepping through moves in the browser: each is a position and what happens next."""

from collections.abc import Sequence
from typing import TypedDict

from django.template.defaultfilters import pluralize

from games.engine.board_text import write_board
from games.engine.cards import Card
from games.engine.moves import Line, Move
from games.engine.position import CELLS, HOME, Position
from games.engine.reasons import hint_reason
from games.engine.rules import is_take_back, play
from games.engine.verdicts import Verdict
from games.reason_words import reason_in_words

LIGHTS = {Verdict.WINNABLE: "green", Verdict.LOST: "red", Verdict.UNKNOWN: "amber"}


class Frame(TypedDict):
    """As static/js/learning/playback.js reads it. `sent_home` is what follows `move`."""

    board: str
    text: str
    light: str
    outlook: str
    caption: str
    note: str
    move: str
    sent_home: list[str]


def frame(
    position: Position,
    verdict: Verdict,
    moves_to_win: int | None,
    caption: str,
    note: str = "",
    move: Move | None = None,
    sent_home: Sequence[Card] = (),
) -> Frame:
    return Frame(
        board=str(position),
        text=write_board(position),
        light=LIGHTS[verdict],
        outlook=_outlook_words(verdict, moves_to_win),
        caption=caption,
        note=f"{note} {_going_home(sent_home, after_a_move=move is not None)}".strip(),
        move=str(move or ""),
        sent_home=[str(card) for card in sent_home],
    )


def line_frames(position: Position, line: Line, *, auto_play: bool, first: int = 1) -> list[Frame]:
    """A winning line, with the reason for each move. Its moves are numbered from `first`."""
    frames = []
    for index, move in enumerate(line):
        after, sent_home = play(position, move, auto_play=auto_play)
        caption = f"Move {first + index}: {describe(position, move)}"
        reason = reason_in_words(hint_reason(position, line[index:], auto_play=auto_play))
        to_go = len(line) - index
        frames.append(frame(position, Verdict.WINNABLE, to_go, caption, reason, move, sent_home))
        position = after
    return [*frames, frame(position, Verdict.WINNABLE, 0, "Every card is home")]


def with_auto_play_off(shown: Frame, moves_to_win: int) -> Frame:
    """The frame, for a page whose other counts are with auto-play on."""
    if not moves_to_win:
        return shown
    return shown | {"outlook": f"Winnable in {count(moves_to_win, 'move')} with auto-play off"}


def describe(position: Position, move: Move) -> str:
    """A move in a few words, such as "9♣ onto the 10♦"."""
    cards = move.card.label
    if len(position.cards_from(move.card)) > 1:
        cards += " and its run"
    elif is_take_back(position, move):
        cards += " back"
    if move.place == HOME:
        return f"{cards} home"
    if move.place in CELLS:
        return f"{cards} to a free cell"
    column = position.column(move.place)
    return f"{cards} onto the {column[-1].label}" if column else f"{cards} to an empty column"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"


def _outlook_words(verdict: Verdict, moves_to_win: int | None) -> str:
    if verdict != Verdict.WINNABLE:
        return "Cannot be won" if verdict == Verdict.LOST else "Unknown"
    if moves_to_win is None:
        return "Winnable"
    return f"Winnable in {count(moves_to_win, 'move')}" if moves_to_win else "Won"


def _going_home(cards: Sequence[Card], *, after_a_move: bool) -> str:
    """Someone following with real cards has to make all of auto-play's moves too, in order."""
    labels = ", ".join(card.label for card in cards)
    if not cards:
        return ""
    if len(cards) == 1:
        return f"Then the {labels} goes home." if after_a_move else f"The {labels} goes home."
    return f"Then these go home: {labels}." if after_a_move else f"These go home: {labels}."
