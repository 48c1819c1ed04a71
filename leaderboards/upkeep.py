"""Keeping standings and bands true, in the transaction of the change that moves them."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import product

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.listing import is_listed, listed_players
from accounts.models import Player
from core.jobs import Queue, job
from games.models import Progress
from games.totals import lock_progress, week_of
from leaderboards import boards
from leaderboards.boards import Attempts, Filter, Order
from leaderboards.models import Band, Rating, Standing
from leaderboards.standings import game_standings, rating_standings, total_standings

_BATCH = 300


@transaction.atomic(savepoint=False)
def refresh_standings(player: Player, deal_numbers: Sequence[int] | None = None) -> None:
    """Bring a player's totals up to date, and their rows for these deals (`None`: for all)."""
    if player.is_guest:
        return
    progress = _lock_progress(player)
    if progress is None or not is_listed(player):
        remove_standings(player)
        return

    now = timezone.now()
    results = player.results.all()
    if deal_numbers is not None:
        results = results.filter(deal_number__in=deal_numbers)
    rows = game_standings(results) + total_standings(progress, now)
    if deal_numbers is None:
        rows += rating_standings(Rating.objects.filter(player=player), now)
    wanted = {row.board: row for row in rows}

    stored = player.standings.select_for_update()
    if deal_numbers is not None:
        dailies = {result.daily_date for result in results if result.daily_date}
        touched = [*boards.TOTALS.values(), boards.week_board(week_of(now))]
        touched += [boards.daily_board(*way) for way in product(dailies, Filter, Order)]
        touched += [
            boards.deal_board(*way) for way in product(deal_numbers, Attempts, Filter, Order)
        ]
        stored = stored.filter(Q(board__in=wanted) | Q(board__in=[b.key for b in touched]))

    outdated = []
    for row in stored:
        if row.board in wanted and _facts(row) == _facts(wanted[row.board]):
            del wanted[row.board]
        elif row.board in wanted or not row.has_lapsed(now):  # Lapsed rows wait for the sweep.
            outdated.append(row)
    _replace(outdated, list(wanted.values()))


@transaction.atomic(savepoint=False)
def refresh_ratings(players: Sequence[Player]) -> None:
    """For both players of a rated game at once, as bands are locked only once in a transaction."""
    for player in sorted(players, key=lambda player: player.pk):
        lock_progress(player)
    stored = Standing.objects.select_for_update().filter(
        player__in=players, board=boards.RATING.key
    )
    ratings = Rating.objects.filter(
        player__in=listed_players().filter(pk__in=[player.pk for player in players])
    )
    _replace(list(stored), rating_standings(ratings, timezone.now()))


@transaction.atomic(savepoint=False)
def remove_standings(player: Player) -> None:
    _lock_progress(player)
    _replace(list(player.standings.select_for_update()), [])


def hand_over_standings(player: Player, remains: Player) -> None:
    """Those of games, which may be very many. It locks no band, and `Ranking` passes them over."""
    player.standings.exclude(result=None).update(player=remains)


def remove_some_standings(remains: Player) -> bool:
    rows = list(remains.standings.select_for_update().order_by("board")[:_BATCH])
    _replace(rows, [])
    return bool(rows)


@job(Queue.SLOW, every=timedelta(minutes=10))
def sweep_lapsed() -> None:
    """Remove broken streaks, past weeks and idle ratings. No leaderboard shows them meanwhile."""
    lapsed = Standing.objects.filter(lapses_at__lte=timezone.now())
    while True:
        with transaction.atomic():
            rows = list(lapsed.select_for_update(skip_locked=True)[:_BATCH])
            _replace(rows, [])
        if len(rows) < _BATCH:
            return


def _lock_progress(player: Player) -> Progress | None:
    """A win holds this lock already, so it is the one that orders a player's changes."""
    return Progress.objects.select_for_update().filter(player=player).first()


def _facts(row: Standing) -> tuple[object, ...]:
    return bytes(row.sort_key), row.result_id, row.lapses_at


def _replace(old: Sequence[Standing], new: Sequence[Standing]) -> None:
    for start in range(0, len(old), _BATCH):
        Standing.objects.filter(pk__in=[row.pk for row in old[start : start + _BATCH]]).delete()
    Standing.objects.bulk_create(new, batch_size=_BATCH)

    changes = Counter((row.board, row.points) for row in new)
    changes.subtract((row.board, row.points) for row in old)
    # Everybody locks bands in this one order, so two wins at once cannot deadlock.
    ordered = sorted((*band, change) for band, change in changes.items() if change)
    for start in range(0, len(ordered), _BATCH):
        _change_bands(ordered[start : start + _BATCH])


def _change_bands(changes: Sequence[tuple[str, int, int]]) -> None:
    # The ORM's upsert can only overwrite a value, not add to it.
    table = Band._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (board, points, players) "
            f"VALUES {', '.join(['(%s, %s, %s)'] * len(changes))} "
            "ON CONFLICT (board, points) "
            f"DO UPDATE SET players = {table}.players + excluded.players",
            [value for change in changes for value in change],
        )
    # A second query, because SQLite has RETURNING only from 3.35.
    if shrunk := [(board, points) for board, points, change in changes if change < 0]:
        boards, points = zip(*shrunk, strict=True)
        Band.objects.filter(board__in=boards, points__in=points, players=0).delete()
