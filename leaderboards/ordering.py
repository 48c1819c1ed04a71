"""Sort keys: bytes that compare as a leaderboard's standings should.

With the whole order in one indexed column, any page of them is one seek, and so are the ties
ahead of a player.
"""

import struct
from datetime import UTC, datetime, timedelta

from games.models import Result
from leaderboards.boards import Order

_MOST_POINTS = 2**32 - 1
# Less time and fewer moves are better, so their points count down from the most a row can hold.
_COUNTED_DOWN_FROM = 2**31 - 1
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def points_key(points: int) -> bytes:
    """How the keys of all rows with these points begin."""
    return struct.pack(">I", _MOST_POINTS - points)


def total_key(points: int, player_id: int) -> bytes:
    return points_key(points) + struct.pack(">Q", player_id)


def result_points(result: Result, order: Order) -> int:
    if order is Order.SCORE:
        return result.score
    return _COUNTED_DOWN_FROM - (result.seconds if order is Order.TIME else result.moves)


def result_key(result: Result, order: Order = Order.SCORE) -> bytes:
    """The chosen figure, then the others of score, time and moves, then who won first."""
    ties = {
        Order.SCORE: _MOST_POINTS - result.score,
        Order.TIME: result.seconds,
        Order.MOVES: result.moves,
    }
    del ties[order]
    won_at = (result.won_at - _EPOCH) // _MICROSECOND
    rest = struct.pack(">IIQQ", *ties.values(), won_at, result.player_id)
    return points_key(result_points(result, order)) + rest
