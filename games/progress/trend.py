"""How the moves of a player's latest wins compare with par."""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from games.models import Result

CHARTED_WINS = 30
# The latest wins are compared with as many before them.
FEWEST_COMPARED = 3
MOST_COMPARED = 10


class ParWin(NamedTuple):
    result: Result
    par: int

    @property
    def over_par(self) -> int:
        return self.result.moves - self.par


class ParBar(NamedTuple):
    """One win in the chart. Lengths are percentages, from the top left."""

    win: ParWin
    left: float
    top: float
    width: float
    height: float


class Comparison(NamedTuple):
    """The mean moves over par of the latest so many `wins`, and of as many before them."""

    wins: int
    latest: int
    before: int | None

    @property
    def gain(self) -> int:
        return 0 if self.before is None else self.before - self.latest

    @property
    def change(self) -> int:
        return abs(self.gain)


@dataclass(frozen=True, slots=True)
class Trend:
    """Its wins are oldest first. Only one with a win can be drawn or compared."""

    wins: list[ParWin] = field(default_factory=list)

    @property
    def comparison(self) -> Comparison:
        count = min(len(self.wins) // 2, MOST_COMPARED)
        if count < FEWEST_COMPARED:
            return Comparison(len(self.wins), _mean_over_par(self.wins), None)
        latest, before = self.wins[-count:], self.wins[-2 * count : -count]
        return Comparison(count, _mean_over_par(latest), _mean_over_par(before))

    @property
    def gridlines(self) -> list[tuple[int, float]]:
        return [(moves, self._down(moves)) for moves in self._scale]

    @property
    def bars(self) -> list[ParBar]:
        # A first win does not get a bar as wide as the page.
        pitch = 100 / max(len(self.wins), 10)
        bars = []
        for n, win in enumerate(self.wins):
            top, bottom = sorted((self._down(win.over_par), self._down(0)))
            if not win.over_par:  # Exactly par must still show.
                top, bottom = top - 1, bottom + 1
            bars.append(ParBar(win, (n + 0.15) * pitch, top, 0.7 * pitch, bottom - top))
        return bars

    @property
    def _scale(self) -> range:
        """Round numbers of moves, with at least one on each side of par."""
        over = max(1, *(win.over_par for win in self.wins))
        under = max(1, *(-win.over_par for win in self.wins))
        step = 10 * ceil((over + under) / 40)
        return range(-step * ceil(under / step), step * ceil(over / step) + 1, step)

    def _down(self, over_par: int) -> float:
        scale = self._scale
        return 100 * (scale[-1] - over_par) / (scale[-1] - scale[0])


def _mean_over_par(wins: list[ParWin]) -> int:
    return round(sum(win.over_par for win in wins) / len(wins))
