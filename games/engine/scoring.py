"""The score and the stars."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.messages import Counted, Grouped, Message, Term

STARTING_POINTS = 1000
MOVE_COST = 2
UNDO_COST = 5
HINT_COST = 20
SECONDS_PER_POINT = 5
BONUS = 100
TWO_STAR_MOVES = 100


class ScoreLine(NamedTuple):
    label: Message
    points: int


@dataclass(frozen=True, slots=True)
class Tally:
    """All that a game's score depends on.

    >>> tally = Tally(moves=37, undos=0, hints=0, seconds=60, won=True, par=40)
    >>> tally.score, tally.stars
    (1014, 3)
    """

    moves: int
    undos: int
    hints: int
    seconds: int
    won: bool = False
    par: int | None = None
    in_the_dark: bool = False

    @property
    def lines(self) -> list[ScoreLine]:
        # Translators: The first line of a score's sum: the points that every game starts with.
        start = Term("score line", "Start")
        moves = Counted("%(count)s move", "%(count)s moves", Grouped(self.moves))
        undos = Counted("%(count)s undo", "%(count)s undos", Grouped(self.undos))
        hints = Counted("%(count)s hint", "%(count)s hints", Grouped(self.hints))
        seconds = Counted("%(count)s second", "%(count)s seconds", Grouped(self.seconds))
        lines = [
            ScoreLine(start, STARTING_POINTS),
            ScoreLine(moves, -MOVE_COST * self.moves),
            ScoreLine(undos, -UNDO_COST * self.undos),
            ScoreLine(hints, -HINT_COST * self.hints),
            ScoreLine(seconds, -(self.seconds // SECONDS_PER_POINT)),
        ]
        if self.won and self.par is not None and self.moves <= self.par:
            # Translators: A bonus. Par is the number of moves to match, as in golf.
            lines.append(ScoreLine(Message("Par of %(par)s or better", par=self.par), BONUS))
        if self.won and self.in_the_dark:
            # Translators: A bonus, for a win with the light switched off.
            lines.append(ScoreLine(Message("Won in the dark"), BONUS))
        return lines

    @property
    def score(self) -> int:
        return max(0, sum(line.points for line in self.lines))

    @property
    def is_unassisted(self) -> bool:
        return not self.undos and not self.hints

    @property
    def stars(self) -> int:
        if not self.won:
            return 0
        if self.moves > TWO_STAR_MOVES:
            return 1
        return 3 if self.is_unassisted else 2
