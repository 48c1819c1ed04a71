"""How many cards a player had home at each moment of their attempt."""

from bisect import bisect_right
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.engine.cards import DECK
from games.engine.position import Position
from games.models import Game
from games.models.kinds import MATCH_TIME
from leaderboards.models import Seat

_TENTH = timedelta(milliseconds=100)

# [tenths of a second, cards home], at each change.
Track = list[list[int]]


class Rival(NamedTuple):
    """An opponent at one time on their own clock. `outcome` is empty if they had not ended yet."""

    seat: Seat
    home: int
    outcome: str


def tenths_on_clock(game: Game) -> int:
    return min(game.clock.reading(timezone.now()), MATCH_TIME) // _TENTH


def track_of(game: Game) -> Track:
    track = [[0, 0]]
    for clock, board in game.events.values_list("clock", "step__board"):
        if (home := _home_on(board)) != track[-1][1]:
            track.append([clock // _TENTH, home])
    if game.is_won and track[-1][1] < len(DECK):  # Finish adds no step.
        track.append([tenths_on_clock(game), len(DECK)])
    return track


def rival_at(seat: Seat, tenths: int) -> Rival:
    """A replay if the seat's clock has gone further, and otherwise as the seat is now."""
    if seat.outcome or seat.game is None:
        reached = bisect_right(seat.track, tenths, key=lambda point: point[0])
        home = seat.track[reached - 1][1] if reached else 0
        return Rival(seat, home, seat.outcome if seat.tenths <= tenths else "")
    if seat.game.clock_counted // _TENTH <= tenths:  # It has not moved since then.
        return Rival(seat, _home_on(seat.game.board), "")
    until_then = seat.game.events.filter(clock__lt=(tenths + 1) * _TENTH)
    board = until_then.values_list("step__board", flat=True).last()
    return Rival(seat, _home_on(board) if board else 0, "")


def _home_on(board: str) -> int:
    return sum(Position.parse(board).home)
