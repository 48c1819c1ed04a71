"""Which leaderboards there are, and the key under which each keeps its standings."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.models import Result


class Filter(TextChoices):
    ALL = "all", pgettext_lazy("leaderboard filter", "All")
    UNASSISTED = "unassisted", pgettext_lazy("leaderboard filter", "No hint or undo")
    DARK = "dark", pgettext_lazy("leaderboard filter", "Light off")

    def admits(self, result: Result) -> bool:
        if self is Filter.ALL:
            return True
        if result.seen:
            return False
        return result.unassisted if self is Filter.UNASSISTED else result.in_the_dark


class Attempts(TextChoices):
    FIRST = "first", gettext_lazy("First attempts")
    # Translators: A tab of a deal’s leaderboard: each player’s best win, from any attempt.
    ANY = "any", gettext_lazy("Best of any")


class Order(TextChoices):
    SCORE = "score", pgettext_lazy("column heading", "Score")
    TIME = "time", pgettext_lazy("column heading", "Time")
    MOVES = "moves", pgettext_lazy("column heading", "Moves")


@dataclass(frozen=True, slots=True)
class Board:
    key: str
    # The results that a leaderboard of games draws on; one of totals has none.
    results: Q | None = None
    has_lapsing_rows: bool = False
    order: Order = Order.SCORE

    @property
    def ranks_games(self) -> bool:
        """Games have tie-breaks, whereas equal totals share a rank."""
        return self.results is not None


STARS = Board("stars")
DEAL_TABLE = Board("table")
WINS = Board("wins")
STREAK = Board("streak", has_lapsing_rows=True)
WIN_STREAK = Board("win-streak")
RATING = Board("rating", has_lapsing_rows=True)
TOTALS = {board.key: board for board in (STARS, DEAL_TABLE, STREAK, WINS, WIN_STREAK)}


def week_board(monday: date) -> Board:
    return Board(f"week:{monday}")


def daily_board(day: date, only: Filter = Filter.ALL, order: Order = Order.SCORE) -> Board:
    return _game_board(f"daily:{day}:{only}", Q(daily_date=day), order)


def deal_board(
    number: int,
    attempts: Attempts = Attempts.FIRST,
    only: Filter = Filter.ALL,
    order: Order = Order.SCORE,
) -> Board:
    return _game_board(f"deal:{number}:{attempts}:{only}", Q(deal_number=number), order)


def _game_board(key: str, results: Q, order: Order) -> Board:
    return Board(key if order is Order.SCORE else f"{key}:{order}", results, order=order)
