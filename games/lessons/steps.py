"""What a lesson is made of."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.position import Position
from games.light import Light


class Goal(StrEnum):
    """Where a step's card is to go. Every legal place of that kind is right."""

    HOME = "home"
    CELL = "cell"
    CARD = "card"
    EMPTY_COLUMN = "empty column"
    REWIND = "rewind"  # no card moves: the last move is taken back


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One move to make. The table itself explains an illegal one."""

    teaching: str
    task: str
    hint: str
    goal: Goal
    card: str = ""
    # The corrections of a legal move: of another card, and of this card to another kind of place.
    wrong_card: str
    wrong_place: str = ""
    starts_with_arrow: bool = False
    # Written down, because the web process never searches. A test holds it to the solver.
    light: Light | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    title: str
    opening: Position
    steps: tuple[Step, ...]
    ending: str
    # The lesson's own, whatever the player's setting: its words say which cards go home.
    auto_play: bool = True

    @property
    def shows_light(self) -> bool:
        return any(step.light for step in self.steps)
