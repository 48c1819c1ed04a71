"""Standings by time and by moves, and for the longest win streak, for those already listed.

The keys are spelt out here, so that this gives the same rows whatever the code becomes.
"""

import struct
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q

MOST = 2**32 - 1
COUNTED_DOWN_FROM = 2**31 - 1
PLAYERS_AT_ONCE = 200


def boards_of(result: Any) -> Iterator[str]:
    filters = {"all": True, "unassisted": not result.undos and not result.hints, "dark": result.in_the_dark}
    for only in (name for name, admits in filters.items() if admits):
        yield f"deal:{result.deal_number}:any:{only}"
        if result.first_attempt:
            yield f"deal:{result.deal_number}:first:{only}"
        if result.daily_date:
            yield f"daily:{result.daily_date}:{only}"


def rows_of(result: Any) -> Iterator[tuple[str, bytes, int]]:
    won_at = (result.won_at - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1)
    for order, figure, other in [("time", result.seconds, result.moves), ("moves", result.moves, result.seconds)]:
        points = COUNTED_DOWN_FROM - figure
        key = struct.pack(">IIIQQ", MOST - points, MOST - result.score, other, won_at, result.player_id)
        for board in boards_of(result):
            yield f"{board}:{order}", key, points


def add_standings(apps: Any, schema_editor: Any) -> None:
    Standing, Band = apps.get_model("leaderboards", "Standing"), apps.get_model("leaderboards", "Band")
    Result, Progress = apps.get_model("games", "Result"), apps.get_model("games", "Progress")
    listed = list(Standing.objects.filter(board="wins").values_list("player", flat=True))
    bands: Counter[tuple[str, int]] = Counter()
    for start in range(0, len(listed), PLAYERS_AT_ONCE):
        players = listed[start : start + PLAYERS_AT_ONCE]
        best: dict[tuple[str, int], tuple[bytes, int, Any]] = {}
        for result in Result.objects.filter(player__in=players, hidden=False, unranked=False):
            for board, key, points in rows_of(result):
                row, place = (key, points, result.pk), (board, result.player_id)
                best[place] = min(row, best.get(place, row))
        streaks = Progress.objects.filter(player__in=players, longest_win_streak__gt=0)
        for player, streak in streaks.values_list("player", "longest_win_streak"):
            best["win-streak", player] = struct.pack(">IQ", MOST - streak, player), streak, None
        rows = [
            Standing(board=board, player_id=player, sort_key=key, points=points, result_id=result)
            for (board, player), (key, points, result) in best.items()
        ]
        Standing.objects.bulk_create(rows, batch_size=1000)
        bands.update((row.board, row.points) for row in rows)
    Band.objects.bulk_create(
        (Band(board=board, points=points, players=count) for (board, points), count in bands.items()),
        batch_size=1000,
    )


def remove_standings(apps: Any, schema_editor: Any) -> None:
    added = Q(board__endswith=":time") | Q(board__endswith=":moves") | Q(board="win-streak")
    for name in ("Standing", "Band"):
        apps.get_model("leaderboards", name).objects.filter(added).delete()


class Migration(migrations.Migration):

    dependencies = [("leaderboards", "0001_initial"), ("games", "0004_offline_play")]

    operations = [migrations.RunPython(add_standings, remove_standings)]
