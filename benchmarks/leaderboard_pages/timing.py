import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Result
from games.totals import week_of
from leaderboards import boards
from leaderboards.boards import Attempts, Board, Filter, Order
from leaderboards.made_up import made_up_players
from leaderboards.models import Standing
from leaderboards.ranking import PAGE_ROWS, Ranking
from leaderboards.upkeep import refresh_standings

WINS_EACH = 10
REPEATS = 40


class Timing(NamedTuple):
    players: int
    rank: int
    queries: int
    milliseconds: float


def compare(players: int) -> None:
    sizes = {"leaderboards_tenth": players // 10, "leaderboards_full": players}
    for name, size in sizes.items():
        _use_database(name)
        _fill(size)
    runs = []
    for name in sizes:
        _use_database(name)
        print(
            f"{name}: {made_up_players().count():,} players, {Result.objects.count():,} wins, "
            f"{Standing.objects.count():,} standings"
        )
        runs.append(_measure())

    tenth, full = runs
    print("\n| What | On the board | Viewer's rank | Queries | A tenth | Full | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for what, timing in full.items():
        small = tenth[what].milliseconds
        print(
            f"| {what} | {timing.players:,} | {timing.rank:,} | {timing.queries} | {small:.1f} ms "
            f"| {timing.milliseconds:.1f} ms | {timing.milliseconds / small:.2f} |"
        )


def _use_database(name: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name])
        if not cursor.fetchone():
            cursor.execute(f"CREATE DATABASE {name}")
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["NAME"] = name


def _fill(players: int) -> None:
    call_command("migrate", verbosity=0)
    if (missing := players - made_up_players().count()) > 0:
        call_command("make_up_players", players=missing, wins=missing * WINS_EACH)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, on a server that grew slowly.


def _measure() -> dict[str, Timing]:
    now = timezone.now()
    daily, deal = f"daily/{now.date()}/", "deal/1/"
    pages = {
        "Daily": (daily, boards.daily_board(now.date())),
        "Daily, unassisted": (
            f"{daily}?only=unassisted",
            boards.daily_board(now.date(), Filter.UNASSISTED),
        ),
        "Daily, in the dark": (f"{daily}?only=dark", boards.daily_board(now.date(), Filter.DARK)),
        "Daily, by time": (f"{daily}?order=time", boards.daily_board(now.date(), order=Order.TIME)),
        "Daily, by moves": (
            f"{daily}?order=moves",
            boards.daily_board(now.date(), order=Order.MOVES),
        ),
        "Deal, first attempts": (deal, boards.deal_board(1)),
        "Deal, best of any": (f"{deal}?attempts=any", boards.deal_board(1, Attempts.ANY)),
        "Stars": ("stars/", boards.STARS),
        "Deal table": ("table/", boards.DEAL_TABLE),
        "Daily streak": ("streak/", boards.STREAK),
        "Wins": ("wins/", boards.WINS),
        "Wins this week": ("week/", boards.week_board(week_of(now))),
    }
    timings = {
        what: _time_page(f"/leaderboards/{page}", board) for what, (page, board) in pages.items()
    }
    longest = boards.daily_board(now.date())
    key = bytes(_from_the_bottom(longest, PAGE_ROWS).sort_key).hex()
    timings["Daily, last page"] = _time_page(f"/leaderboards/{daily}?after={key}", longest)
    profile = f"/players/{_from_the_bottom(boards.STARS).player_id}/"
    timings["Profile"] = _time_page(profile, boards.STARS)

    last = _from_the_bottom(longest)
    timings["Updating the boards for a win"] = _time(partial(_win_and_roll_back, last), longest)
    ahead = Standing.objects.filter(board=longest.key, sort_key__lt=last.sort_key)
    timings["For comparison: counting the rows ahead"] = _time(ahead.count, longest)
    return timings


def _from_the_bottom(board: Board, places: int = 0) -> Standing:
    rows = Standing.objects.filter(board=board.key).select_related("player__user")
    return rows.order_by("-sort_key")[places]


def _time_page(url: str, board: Board) -> Timing:
    client, user = Client(headers={"host": "localhost"}), _from_the_bottom(board).player.user
    assert user is not None
    client.force_login(user)

    def view() -> None:
        response = client.get(url)
        assert response.status_code == 200, url
        assert b"data-own-rank" in response.content or url.startswith("/players/"), url

    return _time(view, board)


def _win_and_roll_back(standing: Standing) -> None:
    with transaction.atomic():
        assert standing.result is not None
        Result.objects.filter(pk=standing.result.pk).update(score=900)
        refresh_standings(standing.player, [standing.result.deal_number])
        transaction.set_rollback(True)


def _time(work: Callable[[], object], board: Board) -> Timing:
    """The median time of some work, beside the size of a board and its last rank."""
    work()
    with CaptureQueriesContext(connection) as captured:
        work()
    queries = len(captured)
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    ranking = Ranking(board)
    rank = ranking.rank_of(_from_the_bottom(board))
    return Timing(ranking.size, rank, queries, 1000 * statistics.median(seconds))
