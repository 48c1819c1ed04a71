"""What a league's page and a daily's summary show. No query here grows with the members."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from games.daily.dates import DAY
from games.daily.time_zones import rule_in
from games.models import DailyEntry, PlayerZone, Progress, Result
from leaderboards.leagues.members import members_of
from leaderboards.leagues.weeks import WEEK, monday_of
from leaderboards.models import League, Membership, WeekWin

WEEKS_SHOWN = 12
# In the order in which they are listed.
_STATES = ("won", "playing", "not_begun", "not_yet_their_day", "missed")


class Win(NamedTuple):
    score: int
    seconds: int
    moves: int
    stars: int

    @property
    def merit(self) -> tuple[int, int, int]:
        return -self.score, self.seconds, self.moves


@dataclass(slots=True)
class Line:
    """One member's day and week. A daily that was won but not ranked has no `Win`."""

    member: Membership
    state: str = "not_begun"
    streak: int = 0
    win: Win | None = None
    scores: dict[date, int] = field(default_factory=dict)

    @property
    def points(self) -> int:
        return sum(self.scores.values())


class Placed(NamedTuple):
    place: int | None
    line: Line


class Tables:
    """For the viewer's date. Each member plays that date's daily when it is their own."""

    def __init__(self, league: League, day: date) -> None:
        self.league, self.day, self.monday = league, day, monday_of(day)
        self.days = [self.monday + DAY * step for step in range(7)]
        self._lines = {member.player_id: Line(member) for member in members_of(league)}
        self._add_states()
        self._add_wins()

    @property
    def size(self) -> int:
        return len(self._lines)

    @property
    def is_alone(self) -> bool:
        return self.size == 1

    def today(self) -> list[Placed]:
        lines = sorted(self._lines.values(), key=lambda line: _STATES.index(line.state))
        ranked = _placed(
            [line for line in lines if line.win], lambda line: line.win and line.win.merit
        )
        return ranked + [Placed(None, line) for line in lines if not line.win]

    def week(self) -> list[Placed]:
        return _placed(
            [line for line in self._lines.values() if line.scores], lambda line: -line.points
        )

    def past_winners(self) -> list[WeekWin]:
        wins = self.league.week_wins.filter(week__gte=self.monday - WEEK * WEEKS_SHOWN)
        return list(wins.select_related("member__player").order_by("-week", "pk"))

    @property
    def is_last_week_open(self) -> bool:
        return self.league.open_week < self.monday

    def _add_states(self) -> None:
        now, players = timezone.now(), list(self._lines)
        for progress in Progress.objects.filter(player__in=players):
            self._lines[progress.player_id].streak = progress.current_daily_streak
        for zone in PlayerZone.objects.filter(player__in=players):
            their_day = rule_in(zone).today(now)
            if their_day != self.day:
                state = "not_yet_their_day" if their_day < self.day else "missed"
                self._lines[zone.player_id].state = state
        for entry in DailyEntry.objects.filter(player__in=players, date=self.day):
            unwon = "playing" if now < entry.deadline else "missed"
            self._lines[entry.player_id].state = "won" if entry.won else unwon

    def _add_wins(self) -> None:
        results = Result.objects.filter(
            player__in=list(self._lines),
            daily_date__range=(self.days[0], self.days[-1]),
            hidden=False,
        )
        for player, day, *figures in results.values_list("player", "daily_date", *Win._fields):
            line, win = self._lines[player], Win(*figures)
            line.scores[day] = win.score
            if day == self.day:
                line.win = win


class Place(NamedTuple):
    league: League
    place: int
    winners: int


def places_of(result: Result) -> list[Place]:
    """Where a ranked daily stands in each of its player's leagues."""
    leagues = list(League.objects.filter(members__player=result.player_id).order_by("name"))
    if not leagues or result.daily_date is None or result.hidden:
        return []
    is_ahead = (
        Q(score__gt=result.score)
        | Q(score=result.score, seconds__lt=result.seconds)
        | Q(score=result.score, seconds=result.seconds, moves__lt=result.moves)
    )
    counts: dict[Any, tuple[int, int]] = defaultdict(lambda: (0, 1))
    wins = Result.objects.filter(
        daily_date=result.daily_date, hidden=False, player__memberships__league__in=leagues
    )
    for league_id, ahead, winners in wins.values_list("player__memberships__league").annotate(
        ahead=Count("pk", filter=is_ahead), winners=Count("pk")
    ):
        counts[league_id] = ahead, winners
    return [Place(league, counts[league.pk][0] + 1, counts[league.pk][1]) for league in leagues]


def _placed(lines: Sequence[Line], merit: Callable[[Line], Any]) -> list[Placed]:
    """Equals share a place."""
    placed: list[Placed] = []
    for _, tied in groupby(sorted(lines, key=merit), merit):
        place = len(placed) + 1
        placed += [Placed(place, line) for line in tied]
    return placed
