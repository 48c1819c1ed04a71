"""What a player's wins and totals are worth on each leaderboard. Nothing here is stored."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import product

from django.utils import timezone

from accounts.models import Player
from games.daily.dates import midnight
from games.models import Progress, Result
from leaderboards import boards
from leaderboards.boards import Attempts, Board, Filter, Order
from leaderboards.models import Rating, Standing
from leaderboards.ordering import result_key, result_points, total_key


def game_standings(results: Iterable[Result]) -> list[Standing]:
    """One player's best result on each leaderboard that these results belong on."""
    best: dict[str, tuple[bytes, Result, Order]] = {}
    for result in results:
        keys = {order: result_key(result, order) for order in Order}
        for board in _boards_of(result):
            if board.key not in best or keys[board.order] < best[board.key][0]:
                best[board.key] = keys[board.order], result, board.order
    return [
        Standing(
            board=board,
            player_id=result.player_id,
            points=result_points(result, order),
            sort_key=key,
            result=result,
        )
        for board, (key, result, order) in best.items()
    ]


def total_standings(progress: Progress, now: datetime) -> list[Standing]:
    totals: list[tuple[Board, int, datetime | None]] = [
        (boards.STARS, progress.stars, None),
        (boards.DEAL_TABLE, progress.table_solved, None),
        (boards.WINS, progress.deals_won, None),
        (boards.WIN_STREAK, progress.longest_win_streak, None),
    ]
    if progress.daily_streak_until:
        totals.append((boards.STREAK, progress.daily_streak, progress.daily_streak_until))
    if progress.week:
        week_end = midnight(progress.week + timedelta(weeks=1), UTC)
        totals.append((boards.week_board(progress.week), progress.week_deals_won, week_end))
    return [
        Standing(
            board=board.key,
            player_id=progress.player_id,
            points=points,
            sort_key=total_key(points, progress.player_id),
            lapses_at=lapses_at,
        )
        for board, points, lapses_at in totals
        if points and (lapses_at is None or now < lapses_at)
    ]


def rating_standings(ratings: Iterable[Rating], now: datetime) -> list[Standing]:
    return [
        Standing(
            board=boards.RATING.key,
            player_id=rating.player_id,
            points=rating.points,
            sort_key=total_key(rating.points, rating.player_id),
            lapses_at=rating.lapses_at,
        )
        for rating in ratings
        if now < rating.lapses_at
    ]


def standing_of(player: Player | None, board: Board) -> Standing | None:
    """The player's standing on a leaderboard, or the one they would have if listed."""
    if player is None:
        return None
    if board.results:
        found = game_standings(player.results.filter(board.results))
    elif board == boards.RATING:
        found = rating_standings(Rating.objects.filter(player=player), timezone.now())
    else:
        progress = Progress.objects.filter(player=player).first()
        found = total_standings(progress, timezone.now()) if progress else []
    for standing in found:
        if standing.board == board.key:
            standing.player = player
            return standing
    return None


def _boards_of(result: Result) -> Iterator[Board]:
    if result.hidden or result.unranked:
        return
    for only, order in product(Filter, Order):
        if only.admits(result):
            yield boards.deal_board(result.deal_number, Attempts.ANY, only, order)
            if result.first_attempt:
                yield boards.deal_board(result.deal_number, Attempts.FIRST, only, order)
            if result.daily_date:
                yield boards.daily_board(result.daily_date, only, order)
