"""A player's averages: over all games, by difficulty, and against par."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player
from games.deals import DealFacts, facts_of
from games.engine import catalogue
from games.engine.catalogue import Difficulty
from games.engine.deals import UNWINNABLE_DEALS
from games.models import Deal, Game, Progress, Result
from games.models.kinds import TERMS
from games.progress.trend import CHARTED_WINS, ParWin, Trend


@dataclass(slots=True)
class Averages:
    """Sums over some ended games. Each average is of the wins, and `None` without one."""

    won: int = 0
    abandoned: int = 0
    all_points: int = 0
    all_seconds: int = 0
    all_moves: int = 0

    @property
    def ended(self) -> int:
        return self.won + self.abandoned

    @property
    def win_rate(self) -> int | None:
        return Progress(won=self.won, abandoned=self.abandoned).win_rate

    @property
    def score(self) -> int | None:
        return self._per_win(self.all_points)

    @property
    def seconds(self) -> int | None:
        return self._per_win(self.all_seconds)

    @property
    def moves(self) -> int | None:
        return self._per_win(self.all_moves)

    def add_wins(self, count: int, points: int, seconds: int, moves: int) -> None:
        self.won += count
        self.all_points += points
        self.all_seconds += seconds
        self.all_moves += moves

    def _per_win(self, total: int) -> int | None:
        return (2 * total + self.won) // (2 * self.won) if self.won else None  # A half rounds up.


@dataclass(frozen=True, slots=True)
class Statistics:
    overall: Averages = field(default_factory=Averages)
    # Every difficulty, and last `None`, if any game's deal has not been rated.
    by_difficulty: list[tuple[Difficulty | None, Averages]] = field(default_factory=list)
    trend: Trend = field(default_factory=Trend)


def statistics_of(player: Player | None) -> Statistics:
    """In four queries, however many games there are."""
    if player is None:
        return Statistics()
    results, abandoned = Result.objects.filter(player=player), _abandoned_by(player)
    facts = _FactsOfDeals(results, abandoned)
    overall = Averages()
    split = defaultdict[Difficulty | None, Averages](Averages)
    split.update({difficulty: Averages() for difficulty in Difficulty})

    sums = Count("pk"), Sum("score"), Sum("seconds"), Sum("moves")
    for number, *totals in results.values_list("deal_number").annotate(*sums):
        overall.add_wins(*totals)
        split[facts.of(number).difficulty].add_wins(*totals)
    for left, count in abandoned.values_list("deal_number").annotate(Count("pk")):
        overall.abandoned += count
        split[facts.of(left).difficulty].abandoned += count

    latest = list(results.defer("firsts").order_by("-won_at", "-pk")[:CHARTED_WINS])
    wins = [ParWin(each, par) for each in latest[::-1] if (par := facts.of(each.deal_number).par)]
    return Statistics(overall, list(split.items()), Trend(wins))


def _abandoned_by(player: Player) -> QuerySet[Game]:
    """The games that `Progress.abandoned` counts."""
    return player.games.filter(
        status=Game.Status.ABANDONED,
        started_at__isnull=False,
        kind__in=[kind for kind, terms in TERMS.items() if terms.counts],
    ).exclude(deal_number__in=UNWINNABLE_DEALS)


class _FactsOfDeals:
    """`facts_of`, with one query for all the deals that are not in the catalogue."""

    def __init__(self, results: QuerySet[Result], games: QuerySet[Game]) -> None:
        studied = Deal.objects.filter(
            Q(number__in=results.values("deal_number")) | Q(number__in=games.values("deal_number")),
            number__gt=catalogue.LAST_CATALOGUED_DEAL,
        )
        self._studied: dict[int | None, DealFacts] = {
            number: DealFacts(par, None if cells is None else Difficulty.for_cells(cells))
            for number, par, cells in studied.values_list("number", "par", "fewest_cells")
        }

    def of(self, number: int | None) -> DealFacts:
        if number and catalogue.entry(number):
            return facts_of(number)
        return self._studied.get(number, DealFacts())
