"""All that the table's templates show of one game."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID, uuid4

from accounts.preferences import Preferences
from games.deals import DealFacts, facts_of
from games.engine import rules
from games.engine.deals import deal
from games.engine.position import CELLS, HOME, Position
from games.engine.scoring import SECONDS_PER_POINT, Tally
from games.light import Light, LightState
from games.models import Game
from games.play import Advice, advise
from games.progress.summary import Summary, summary_for
from games.table import snapshots


def looked_at(number: int, game_id: UUID | None = None) -> Game:
    """An unsaved game. It has its id already, so that a first move can safely be sent twice."""
    board = str(deal(number))
    return Game(id=game_id or uuid4(), deal_number=number, opening_board=board, board=board)


@dataclass(frozen=True)
class Scene:
    game: Game
    preferences: Preferences
    advice: Advice

    @staticmethod
    def of(game: Game, preferences: Preferences) -> "Scene":
        """Asks the solver about a stored game only: a crawler must not set off searches."""
        if snapshots.is_stored(game):
            return Scene(game, preferences, advise(game))
        state = LightState.CHECKING if preferences.light else LightState.OFF
        return Scene(game, preferences, Advice(Light(state, more_to_come=preferences.light)))

    @property
    def is_stored(self) -> bool:
        return snapshots.is_stored(self.game)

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
    def more_to_come(self) -> bool:
        return self.advice.light.more_to_come or self.facts.pending

    @property
    def is_stuck(self) -> bool:
        return self.game.is_playing and not rules.has_legal_move(self.position)

    @property
    def is_untouched(self) -> bool:
        return self.game.is_playing and not self.game.event_count

    @property
    def hint_destination(self) -> str:
        """The hint's arrow in words, with a place that can be found without seeing the board."""
        hint = self.advice.hint
        if hint is None or hint.move is None:
            return ""
        place = hint.move.place
        if place == HOME:
            return "to its foundation"
        return "to a free cell" if place in CELLS else f"to column {place}"

    @cached_property
    def summary(self) -> Summary | None:
        return summary_for(self.game) if self.game.is_won else None
