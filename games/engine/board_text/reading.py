"""Reading a text: a deal's number or a board, and any moves after it."""

import re
from contextlib import suppress
from typing import NamedTuple

from games.engine.board_text.columns import WIDTH
from games.engine.board_text.deck import Placed, check_deck, refuse_short_deal
from games.engine.board_text.errors import BoardError, Form, UnclearBoard
from games.engine.board_text.lines import Line, lines_of
from games.engine.board_text.move_lists import MoveList, split_off_moves
from games.engine.board_text.one_line import is_one_line, read_one_line
from games.engine.board_text.parts import Parts, parts_of
from games.engine.board_text.readings import the_reading
from games.engine.board_text.source import (
    BOARD_TOO_LONG,
    LARGEST_BOARD_BYTES,
    plain_lines,
    size_of,
    text_of,
)
from games.engine.board_text.tokens import Kind
from games.engine.cards import DECK, SUIT_NAMES
from games.engine.deals import NAMED_DEAL, deal, parse_deal_number
from games.engine.messages import Counted, Explained, Message
from games.engine.position import Position

# Translators: The cards are typed as they are in every language.
_HOW_TO_WRITE = Message("Write cards like 7D, 10H or QS.")
_MOST_LINES = 400
_MOST_WORDS_IN_A_TITLE = 10
_MOST_NOTES_ON_A_GAME = 5
_NUMBER_OR_LINK = re.compile(r"\d+|\d{1,3}(?:[,.'’ ]\d{3}){1,2}|\S*(?:/deal/|[?&]deal=)\d\S*")
_SUIT_NAME = re.compile(rf"\b(?:{'|'.join(name + '?' for name in SUIT_NAMES)})\b", re.IGNORECASE)


class GameText(NamedTuple):
    position: Position
    moves: MoveList | None


def read_board(source: str | bytes, form: Form | None = None) -> Position:
    """Read a board, or a deal's number. `form` says what the lines are. Raises `BoardError`.

    >>> read_board("k♦ - - - | ks, qd | - | - | - | - | - | - | -").columns[0]
    (KS, QD)
    """
    position, moves = read_game(source, form)
    if moves:
        raise BoardError(
            Message(
                "Moves follow the board, from line %(line)s. Leave them out, "
                "or paste the whole text on the solver page to review that game.",
                line=moves.words[0].line,
            )
        )
    return position


def read_game(source: str | bytes, form: Form | None = None) -> GameText:
    """`read_board`, and the moves that follow. They are not played here."""
    text = text_of(source)
    head, moves = split_off_moves(plain_lines(text))
    if size_of("\n".join(head) if moves else text) > LARGEST_BOARD_BYTES:
        raise BoardError(BOARD_TOO_LONG)
    if sum(map(bool, map(str.strip, head))) > _MOST_LINES:
        raise BoardError(
            Counted(
                "That text has over %(count)s line, far too many for a board.",
                "That text has over %(count)s lines, far too many for a board.",
                _MOST_LINES,
            )
        )
    try:
        position = _opening(head, form, has_moves=bool(moves))
    except UnclearBoard as unclear:
        unclear.moves = str(moves) if moves else ""
        raise
    return GameText(position, moves)


def _opening(texts: list[str], form: Form | None, *, has_moves: bool) -> Position:
    parts = parts_of(lines_of(texts))
    filled = [line for line in parts.body if not line.is_blank]
    if any(line.cards for line in (*filled, *parts.cell_lines)) or is_one_line(filled):
        return _board(parts, filled, form)
    parts.refuse_lost_cards(set())
    if number := _deal_number(texts, has_moves=has_moves):
        return deal(number)
    parts.refuse_foreign_courts(set())
    if has_moves:
        raise BoardError(
            # Translators: "Deal 617" is typed as it is in every language.
            Message(
                "That text has moves, but no board to play them on. "
                'Put the board, or a line such as "Deal 617", above them.'
            )
        )
    if parts.home_lines:
        return _board(parts, filled, form)
    raise BoardError(_why_no_cards(texts), _HOW_TO_WRITE)


def _board(parts: Parts, filled: list[Line], form: Form | None) -> Position:
    home = parts.home()
    in_play = [
        Placed(token.card, line.number)
        for line in sorted((*parts.cell_lines, *filled), key=lambda line: line.number)
        for token in line.cards
    ]
    at_home = {card for card in DECK if home and card.rank <= home[card.suit]}
    on_the_board = at_home | {placed.card for placed in in_play}
    parts.refuse_foreign_courts(on_the_board)
    parts.refuse_lost_cards(on_the_board)
    # A table's rows have a bar before each field, or one fewer, so only boards have eight.
    if len(filled) > 1 and all(len(line.of_kind(Kind.BAR)) == WIDTH for line in filled):
        boards = set()
        with suppress(BoardError):
            boards = {read_one_line([line], home) for line in filled}
        if len(boards) == 1:
            return boards.pop()
        if boards:
            raise BoardError(
                Counted(
                    "That text holds %(count)s board. Give one at a time.",
                    "That text holds %(count)s boards. Give one at a time.",
                    len(filled),
                )
            )
    if is_one_line(filled) and not any(line.cards for line in parts.cell_lines):
        return read_one_line(filled, home)
    parts.cells()
    check_deck(in_play, home)
    is_bare = home is None and not any(line.has_colon for line in parts.cell_lines)
    is_bare &= not any(len(line.cards) < len(line.marks) for line in filled)
    try:
        position = the_reading(parts, form)
    except UnclearBoard as unclear:
        for reading in unclear.readings if is_bare else ():
            refuse_short_deal(reading.position)
        raise
    if is_bare:
        refuse_short_deal(position)
    return position


def _deal_number(texts: list[str], *, has_moves: bool) -> int | None:
    """The deal that a text names, unless it has so much else that that may be a board."""
    lines = [line for text in texts if (line := text.strip(" \t\"',;>`."))]
    named = [match[0] for line in lines if (match := NAMED_DEAL.match(line))]
    named += [line for line in lines if _NUMBER_OR_LINK.fullmatch(line)]
    is_brief = len(lines) - len(named) <= (_MOST_NOTES_ON_A_GAME if has_moves else 1)
    is_brief &= has_moves or all(len(line.split()) <= _MOST_WORDS_IN_A_TITLE for line in lines)
    if not is_brief or any(map(_SUIT_NAME.search, lines)):
        return None
    try:
        numbers = set(map(parse_deal_number, named))
    except Explained as error:
        raise BoardError(*error.messages) from None
    if len(numbers) > 1:
        raise BoardError(
            Counted(
                "That text names %(count)s deal. Give one at a time.",
                "That text names %(count)s deals. Give one at a time.",
                len(numbers),
            )
        )
    return numbers.pop() if numbers else None


def _why_no_cards(texts: list[str]) -> Message:
    if not any(text.strip() for text in texts):
        return Message("There are no cards in that text.")
    spelt = [number for number, text in enumerate(texts, start=1) if _SUIT_NAME.search(text)]
    if spelt:
        return Message("The way that line %(line)s spells its cards cannot be read.", line=spelt[0])
    return Message("That text has no cards and no deal number that can be read.")
