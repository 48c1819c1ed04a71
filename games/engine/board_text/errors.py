"""How a text is refused."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine.messages import Explained, Message
from games.engine.position import Position

LONGEST_QUOTE = 20

# Why a reading may be wrong, and how to write the board so that it is clear.
Doubt = tuple[Message, ...]
# Translators: The reader typed your language's letters, so say which card and suit each is.
ENGLISH_LETTERS = Message(
    "In every language, boards are written with J, Q and K, and the suits with C, D, H and S."
)


class Form(StrEnum):
    """What the lines of a text are."""

    ROWS = "rows"
    COLUMNS = "columns"


class Reading(NamedTuple):
    """A board that a text could mean. With a `doubt`, it is offered but never taken unasked."""

    position: Position
    form: Form
    doubt: Doubt = ()


class BoardError(Explained):
    """The text is not a board. Its messages make one line that names the cause."""


class UnclearBoard(BoardError):
    """The text could mean any of these boards, and its writer must say which."""

    def __init__(self, doubt: Doubt, readings: Sequence[Reading], moves: str = "") -> None:
        super().__init__(*doubt)
        self.readings = readings
        # The rest of the text, if moves follow the board.
        self.moves = moves


def quoted(word: str) -> Message:
    """Someone's word, made short and safe to print."""
    shown = "".join(char if char.isprintable() else "?" for char in word[:LONGEST_QUOTE])
    shown += "..." if len(word) > LONGEST_QUOTE else ""
    # Translators: A word that somebody typed, in quotation marks.
    return Message('"%(word)s"', word=shown)
