"""A reason as a code with its parameters. `games.reason_words` puts it into words."""

from enum import Enum, auto
from typing import NamedTuple

from games.engine.cards import Card


class Why(Enum):
    """To uncover or free a card is to move all that is in its way. To dig or help is a start."""

    WINS = auto()
    LETS_THE_REST_GO_HOME = auto()
    UNCOVERS_FOR_HOME_AT_ONCE = auto()
    UNCOVERS_FOR_HOME = auto()
    DIGS_FOR_HOME = auto()
    UNCOVERS_TO_BUILD_ON = auto()
    DIGS_TO_BUILD_ON = auto()
    FREES_FOR_A_CARD = auto()
    FREES_FOR_A_COLUMN = auto()
    HELPS_TO_FREE_FOR_A_CARD = auto()
    HELPS_TO_FREE_FOR_A_COLUMN = auto()
    SPLITS_FOR_A_CARD = auto()
    SPLITS_FOR_A_COLUMN = auto()
    HELPS_TO_CLEAR = auto()
    FREES_A_CELL = auto()
    FREES_A_CELL_TO_FILL = auto()
    FREES_A_CELL_FOR_ROOM = auto()
    EMPTIES_A_COLUMN = auto()
    EMPTIES_A_COLUMN_TO_FILL = auto()
    EMPTIES_A_COLUMN_FOR_ROOM = auto()
    PUTS_AWAY = auto()
    COMPLETES_A_SUIT = auto()
    LEADS_HOME_AT_ONCE = auto()
    LEADS_HOME = auto()
    MAKES_A_RUN = auto()
    BUILDS_A_RUN_TO_JOIN = auto()
    GIVES_A_PLACE = auto()
    NEXT_STEP = auto()


class Reason(NamedTuple):
    """What a move achieves: `card` moves `delay` moves later, perhaps `onto` another.

    `is_run` if it takes a run along, and `followers` go home straight after it. `length` is that
    of a run which the move itself makes.
    """

    code: Why
    delay: int = 0
    card: Card | None = None
    is_run: bool = False
    onto: Card | None = None
    followers: tuple[Card, ...] = ()
    length: int = 0

    @property
    def is_generic(self) -> bool:
        """Whether the line shows no particular purpose for the move."""
        return self.code is Why.NEXT_STEP
