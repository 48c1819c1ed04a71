"""Line charts, for leaderboards/line_chart.html. Lengths are percentages, from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from accounts.models import Player
from core.languages.formats import number
from games.engine.cards import DECK, KING
from games.wording import clock_time
from leaderboards.matches.tracks import Track
from leaderboards.models import Seat

CHARTED_GAMES = 100
_TIME_STEPS = (5, 10, 15, 30, 60, 120, 180, 300)  # seconds


class Mark(NamedTuple):
    label: str
    at: float


@dataclass(frozen=True, slots=True)
class Chart:
    lines: list[str]
    levels: list[Mark]
    times: list[Mark]


def progress_chart(tracks: Sequence[tuple[Track, int]]) -> Chart:
    """Cards home against time. Each track comes with the tenths of a second at which it ends."""
    seconds = max(1.0, *(end / 10 for _, end in tracks))
    step = next(step for step in _TIME_STEPS if seconds <= 4 * step)
    width = step * ceil(seconds / step)
    lines = []
    for track, end in tracks:
        ends = [*(tenths for tenths, _ in track[1:]), end]
        lines.append(
            _path(
                [
                    (10 * tenths / width, 100 - 100 * home / len(DECK))
                    for (start, home), until in zip(track, ends, strict=True)
                    for tenths in (start, until)
                ]
            )
        )
    levels = [
        Mark(str(home), 100 - 100 * home / len(DECK)) for home in range(0, len(DECK) + 1, KING)
    ]
    times = [Mark(clock_time(time), 100 * time / width) for time in range(0, width + 1, step)]
    return Chart(lines, levels, times)


def rating_history(player: Player) -> list[int]:
    """The rating before the latest games, and after each."""
    rated = (
        Seat.objects.filter(player=player).exclude(points_after=None).order_by("-match__ended_at")
    )
    games = list(rated.values_list("points_before", "points_after")[:CHARTED_GAMES])[::-1]
    return [games[0][0] or 0, *(after or 0 for _, after in games)] if games else []


def rating_chart(history: Sequence[int]) -> Chart:
    step = 50 * ceil(max(max(history) - min(history), 1) / 200)
    low = step * floor(min(history) / step)
    high = max(step * ceil(max(history) / step), low + step)

    def top(points: int) -> float:
        return 100 * (high - points) / (high - low)

    line = _path([(100 * n / (len(history) - 1), top(points)) for n, points in enumerate(history)])
    return Chart([line], [Mark(number(each), top(each)) for each in range(low, high + 1, step)], [])


def _path(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
