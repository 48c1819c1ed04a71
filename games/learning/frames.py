"""Frames for stepping through moves in the browser: each is a position and what happens next."""

from collections.abc import Sequence
from typing import TypedDict

from django.utils.translation import gettext, ngettext, npgettext, pgettext

from core.languages.formats import listed, number, sentences
from games.card_words import card_label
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
        note=sentences(note, _going_home(sent_home, after_a_move=move is not None)),
        move=str(move or ""),
        sent_home=[str(card) for card in sent_home],
    )


def line_frames(position: Position, line: Line, *, auto_play: bool, first: int = 1) -> list[Frame]:
    """A winning line, with the reason for each move. Its moves are numbered from `first`."""
    frames = []
    for index, move in enumerate(line):
        after, sent_home = play(position, move, auto_play=auto_play)
        caption = move_caption(first + index, position, move)
        reason = reason_in_words(hint_reason(position, line[index:], auto_play=auto_play))
        to_go = len(line) - index
        frames.append(frame(position, Verdict.WINNABLE, to_go, caption, reason, move, sent_home))
        position = after
    return [*frames, frame(position, Verdict.WINNABLE, 0, gettext("Every card is home"))]


def with_auto_play_off(shown: Frame, moves_to_win: int) -> Frame:
    """The frame, for a page whose other counts are with auto-play on."""
    if not moves_to_win:
        return shown
    outlook = ngettext(
        "Winnable in %(count)s move with auto-play off",
        "Winnable in %(count)s moves with auto-play off",
        moves_to_win,
    )
    return shown | {"outlook": outlook % {"count": number(moves_to_win)}}


def move_caption(move_number: int, position: Position, move: Move) -> str:
    # Translators: Such as "Move 12: 9♣ onto the 10♦".
    caption = gettext("Move %(number)s: %(move)s")
    return caption % {"number": move_number, "move": describe(position, move)}


def describe(position: Position, move: Move) -> str:
    """A move in a few words, such as "9♣ onto the 10♦". Sentences quote it like a title."""
    cards = {"card": card_label(move.card)}
    if move.place == HOME:
        # Translators: The card goes to its foundation. Each "move" is a title, with no verb.
        return pgettext("move", "%(card)s home") % cards
    if move.place in CELLS:
        return pgettext("move", "%(card)s to a free cell") % cards
    is_run = len(position.cards_from(move.card)) > 1
    if column := position.column(move.place):
        cards["target"] = card_label(column[-1])
        if is_run:
            return pgettext("move", "%(card)s and its run onto the %(target)s") % cards
        if is_take_back(position, move):
            # Translators: The card comes back from its foundation.
            return pgettext("move", "%(card)s back onto the %(target)s") % cards
        return pgettext("move", "%(card)s onto the %(target)s") % cards
    if is_run:
        return pgettext("move", "%(card)s and its run to an empty column") % cards
    if is_take_back(position, move):
        # Translators: The card comes back from its foundation.
        return pgettext("move", "%(card)s back to an empty column") % cards
    return pgettext("move", "%(card)s to an empty column") % cards


def _outlook_words(verdict: Verdict, moves_to_win: int | None) -> str:
    if verdict == Verdict.LOST:
        return pgettext("position", "Cannot be won")
    if verdict != Verdict.WINNABLE:
        return pgettext("position", "Unknown")
    if moves_to_win is None:
        return pgettext("position", "Winnable")
    if not moves_to_win:
        return pgettext("position", "Won")
    words = npgettext(
        "position", "Winnable in %(count)s move", "Winnable in %(count)s moves", moves_to_win
    )
    return words % {"count": number(moves_to_win)}


def _going_home(cards: Sequence[Card], *, after_a_move: bool) -> str:
    """Someone following with real cards has to make all of auto-play's moves too, in order."""
    if not cards:
        return ""
    labels = listed(map(card_label, cards))
    if len(cards) == 1 and after_a_move:
        return gettext("Then the %(card)s goes home.") % {"card": labels}
    if len(cards) == 1:
        return gettext("The %(card)s goes home.") % {"card": labels}
    if after_a_move:
        return gettext("Then these go home: %(cards)s.") % {"cards": labels}
    return gettext("These go home: %(cards)s.") % {"cards": labels}
