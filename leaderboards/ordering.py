"""Sort keys: bytes that compare as a leaderboard's standings should.

With the whole order in one indexed column, any page of them is one seek, and so are the ties
ahead of a player.
"""

import struct
from datetime import UTC, datetime, timedelta

from games.models import Result

_MOST_POINTS = 2**32 - 1
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def points_key(points: int) -> bytes:
    """How the keys of all rows with these points begin."""
    return struct.pack(">I", _MOST_POINTS - points)


def total_key(points: int, player_id: int) -> bytes:
    return points_key(points) + struct.pack(">Q", player_id)


def result_key(result: Result) -> bytes:
    """Score, then time, then moves, then who won first."""
    won_at = (result.won_at - _EPOCH) // _MICROSECOND
    rest = struct.pack(">IIQQ", result.seconds, result.moves, won_at, result.player_id)
    return points_key(result.score) + rest
