"""All that the table's templates show of one game. It writes nothing and queues nothing."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from accounts.preferences import Preferences
from games.deals import DealFacts, facts_of
from games.engine import rules
from games.engine.position import Position
from games.engine.scoring import SECONDS_PER_POINT, Tally
from games.models import Game
from games.models.kinds import MATCH_TIME
from games.play import Advice
from games.progress.summary import Summary, summary_for
from games.table import snapshots


@dataclass(frozen=True)
class Scene:
    game: Game
    advice: Advice

    @property
    def preferences(self) -> Preferences:
        return self.game.player.preferences

    @cached_property
    def position(self) -> Position:
        return self.game.position

    @cached_property
    def facts(self) -> DealFacts:
        return facts_of(self.game.deal_number)

    @cached_property
    def tally(self) -> Tally:
        return self.game.tally(self.facts.par)

    @property
    def points_before_time(self) -> int:
        """From this the page counts the score down between replies."""
        points = sum(line.points for line in self.tally.lines)
        return points + self.tally.seconds // SECONDS_PER_POINT

    @property
    def milliseconds(self) -> int:
        return snapshots.milliseconds_on_clock(self.game)

    @property
    def seconds_allowed(self) -> float | None:
        return MATCH_TIME.total_seconds() if self.game.terms.is_match else None

    @property
    def more_to_come(self) -> bool:
        return self.advice.light.more_to_come or self.facts.pending

    @property
    def is_stuck(self) -> bool:
        return self.game.is_playing and not rules.has_legal_move(self.position)

    @property
    def is_untouched(self) -> bool:
        return self.game.is_playing and not self.game.event_count

    @cached_property
    def summary(self) -> Summary | None:
        return summary_for(self.game) if self.game.is_won and not self.game.terms.is_match else None
