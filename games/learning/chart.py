"""The shapes of a review's chart: moves to win, position by position, coloured by the light."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

GRID_STEP = 10
MOST_GRID_LINES = 4


class Bar(NamedTuple):
    """One position. Without a count of moves it fills the chart's height."""

    light: str
    moves_to_win: int | None
    was_kept: bool


class Stretch(NamedTuple):
    """Neighbouring positions with one light. It is patterned, so it is placed in per cent."""

    light: str
    x: str
    width: str


@dataclass(frozen=True, slots=True)
class Chart:
    """Areas are SVG paths, in units of one position across and one move down from the top."""

    width: int
    height: int
    areas: list[str]
    not_green: list[Stretch]
    undone: list[Stretch]
    grid: list[tuple[int, str]]


def chart_of(bars: list[Bar]) -> Chart:
    tallest = max((bar.moves_to_win or 0 for bar in bars), default=0)
    step = GRID_STEP * (tallest // (GRID_STEP * MOST_GRID_LINES) + 1)
    height = (tallest // step + 1) * step
    areas, not_green, undone, start = [], [], [], 0
    for (light, was_kept), group in groupby(bars, key=lambda bar: (bar.light, bar.was_kept)):
        counts = [height if bar.moves_to_win is None else bar.moves_to_win for bar in group]
        stretch = Stretch(light, percent(start, len(bars)), percent(len(counts), len(bars)))
        if light == "green":
            outline = "".join(f"V{height - moves}h1" for moves in counts)
            areas.append(f"M{start} {height}{outline}V{height}Z")
        else:
            not_green.append(stretch)
        if not was_kept:
            undone.append(stretch)
        start += len(counts)
    grid = [(moves, percent(height - moves, height)) for moves in range(0, height + 1, step)]
    return Chart(len(bars), height, areas, not_green, undone, grid)


def percent(part: float, whole: int) -> str:
    return f"{100 * part / whole:.3f}%"
