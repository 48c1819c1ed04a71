"""Reading a leaderboard. No query here grows with the number of players ahead of a row.

A rank is the sum of the bands with more points, plus the ties ahead where games are ranked. A
page is found by the sort key next to it, never by an offset.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import Player
from leaderboards.boards import Board
from leaderboards.models import Band, Standing
from leaderboards.ordering import points_key

PAGE_ROWS = 25


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    standing: Standing


@dataclass(frozen=True, slots=True)
class Page:
    """Some rows, and the keys that lead to the pages either side, where there are any."""

    rows: list[Row]
    before: bytes | None
    after: bytes | None

    def with_row(self, own: Row) -> list[Row]:
        """The rows with the viewer's among them, in its place or else at the nearer end."""
        others = [row for row in self.rows if row.standing.player_id != own.standing.player_id]
        return sorted([*others, own], key=lambda row: bytes(row.standing.sort_key))


class Ranking:
    """One leaderboard, for the length of one request."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.now = timezone.now()

    @property
    def size(self) -> int:
        return self._bands.total()

    def rank_of(self, standing: Standing) -> int:
        """The rank that a row has, or would have if it were stored."""
        ahead = sum(count for points, count in self._bands.items() if points > standing.points)
        if self.board.ranks_games:
            ahead += self._rows.filter(
                sort_key__gte=points_key(standing.points), sort_key__lt=standing.sort_key
            ).count()
        return ahead + 1

    def page(self, *, after: bytes | None = None, before: bytes | None = None) -> Page:
        """The rows next to a key. Without one, or with too few rows beyond it, the top."""
        rows = self._rows.select_related("player", "result").order_by("sort_key")
        if before is not None:
            found = list(rows.filter(sort_key__lt=before).reverse()[: PAGE_ROWS + 1])
            if len(found) > PAGE_ROWS:
                return self._page_of(found[PAGE_ROWS - 1 :: -1], is_first=False, is_last=False)
        elif after is not None and (
            found := list(rows.filter(sort_key__gt=after)[: PAGE_ROWS + 1])
        ):
            return self._page_of(found[:PAGE_ROWS], is_first=False, is_last=len(found) <= PAGE_ROWS)
        found = list(rows[: PAGE_ROWS + 1])
        return self._page_of(found[:PAGE_ROWS], is_first=True, is_last=len(found) <= PAGE_ROWS)

    def _page_of(self, standings: list[Standing], *, is_first: bool, is_last: bool) -> Page:
        return Page(
            self._ranked(standings),
            before=None if is_first else bytes(standings[0].sort_key),
            after=None if is_last else bytes(standings[-1].sort_key),
        )

    def _ranked(self, standings: list[Standing]) -> list[Row]:
        """Ranks for rows that follow one another on the leaderboard."""
        if not standings:
            return []
        rank = self.rank_of(standings[0])
        if self.board.ranks_games:
            return [Row(*row) for row in enumerate(standings, rank)]
        rows = []
        for points, tied in groupby(standings, lambda standing: standing.points):
            rows += [Row(rank, standing) for standing in tied]
            rank += self._bands[points]
        return rows

    @property
    def _rows(self) -> QuerySet[Standing]:
        rows = Standing.objects.filter(board=self.board.key)
        if self._remains:
            rows = rows.exclude(player__in=self._remains)
        return rows.filter(lapses_at__gt=self.now) if self.board.has_lapsing_rows else rows

    @cached_property
    def _bands(self) -> Counter[int]:
        """The number of players with each number of points."""
        stored = Band.objects.filter(board=self.board.key).values_list("points", "players")
        bands = Counter(dict(stored))
        if self.board.has_lapsing_rows:
            unswept = Standing.objects.filter(board=self.board.key, lapses_at__lte=self.now)
            bands.subtract(dict(unswept.values_list("points").annotate(Count("pk"))))
        if self._remains:
            unerased = Standing.objects.filter(board=self.board.key, player__in=self._remains)
            bands.subtract(unerased.values_list("points", flat=True))
        return bands

    @cached_property
    def _remains(self) -> list[int]:
        """Holders of deleted players' rows, which a job has yet to erase. There are seldom any."""
        if not self.board.ranks_games:
            return []
        return list(Player.objects.filter(is_remains=True).values_list("pk", flat=True))
