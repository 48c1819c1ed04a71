"""A player's past games, as a list and as a chart."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.engine.deals import UNWINNABLE_DEALS
from games.engine.scoring import BONUS, STARTING_POINTS
from games.models import Game

FILTERS = {
    "all": Q(),
    "won": Q(status=Game.Status.WON),
    "abandoned": Q(status=Game.Status.ABANDONED),
    "dailies": Q(kind=Game.Kind.DAILY),
}
FILTER_NAMES = {
    "all": pgettext_lazy("which games", "All"),
    "won": pgettext_lazy("which games", "Won"),
    "abandoned": pgettext_lazy("which games", "Abandoned"),
    "dailies": pgettext_lazy("which games", "Dailies"),
}
CHARTED_GAMES = 30
TOP_SCORE = STARTING_POINTS + 2 * BONUS


def games_of(player: Player | None, show: str = "all") -> QuerySet[Game]:
    """The games in which a card was moved, latest first."""
    if player is None:
        return Game.objects.none()
    games = player.games.filter(FILTERS[show], started_at__isnull=False)
    return games.select_related("result").order_by("-created_at", "pk")


@dataclass(frozen=True, slots=True)
class Bar:
    """One game in the chart. Lengths are percentages, from the top left."""

    game: Game
    score: int | None
    middle: float
    width: float

    @property
    def left(self) -> float:
        return self.middle - self.width / 2

    @property
    def height(self) -> float:
        return 100 * (self.score or 0) / TOP_SCORE

    @property
    def top(self) -> float:
        return 100 - self.height


@dataclass(frozen=True, slots=True)
class Chart:
    bars: list[Bar]

    @property
    def scores(self) -> list[int]:
        return [bar.score for bar in self.bars if bar.score is not None]

    @property
    def mean_score(self) -> int:
        return round(sum(self.scores) / len(self.scores)) if self.scores else 0

    @property
    def gridlines(self) -> list[tuple[int, float]]:
        return [(score, 100 - 100 * score / TOP_SCORE) for score in range(0, TOP_SCORE + 1, 400)]


def chart_of(player: Player | None) -> Chart:
    """The latest games that count in the statistics, oldest first."""
    ended = (
        games_of(player)
        .filter(Q(result__isnull=False) | FILTERS["abandoned"], deal_number__isnull=False)
        .exclude(deal_number__in=UNWINNABLE_DEALS)
    )
    games = list(ended.order_by("-ended_at")[:CHARTED_GAMES])[::-1]
    # A first game does not get a bar as wide as the page.
    pitch = 100 / max(len(games), 10)
    return Chart(
        [
            Bar(game, game.result.score if game.is_won else None, (n + 0.5) * pitch, 0.7 * pitch)
            for n, game in enumerate(games)
        ]
    )
