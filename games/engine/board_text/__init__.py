"""Boards and games as text: reading the forms that people paste, and writing our own.

One rule: use every card and label in a text, find the readings that fit, and never guess between
them. `tokens` and `lines` take a text apart, `parts` sorts its lines, `rows`, `columns` and
`top_row` list what they could mean, and `readings` chooses or asks.
"""

from games.engine.board_text.errors import BoardError, Form, UnclearBoard
from games.engine.board_text.move_lists import MoveList
from games.engine.board_text.reading import GameText, read_board, read_game
from games.engine.board_text.source import (
    GAME_TOO_LONG,
    LARGEST_BOARD_BYTES,
    LARGEST_GAME_BYTES,
    NOT_TEXT,
    decoded,
    text_of,
)
from games.engine.board_text.writing import cells_and_home, write_board, write_game

__all__ = [
    "GAME_TOO_LONG",
    "LARGEST_BOARD_BYTES",
    "LARGEST_GAME_BYTES",
    "NOT_TEXT",
    "BoardError",
    "Form",
    "GameText",
    "MoveList",
    "UnclearBoard",
    "cells_and_home",
    "decoded",
    "read_board",
    "read_game",
    "text_of",
    "write_board",
    "write_game",
]
