"""What a player is shown after a win."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.daily.sharing import Share, share_of
from games.daily.streaks import streak_on
from games.daily.time_zones import rule_of
from games.deals import facts_of, shortest_line
from games.engine.catalogue import Difficulty
from games.engine.deals import DEAL_TABLE
from games.engine.scoring import Tally
from games.models import Game, Progress, Result
from games.progress.deal_table import next_unsolved
from games.progress.earnings import Earning, earnings_of
from games.progress.next_deal import mark_of
from games.progress.unlocks import LookProgress, next_unlock
from games.totals import progress_of


@dataclass(frozen=True, slots=True)
class Summary:
    """A win on a pasted board has no `result`, and so nothing but its tally."""

    game: Game
    tally: Tally
    progress: Progress
    result: Result | None = None
    difficulty: Difficulty | None = None
    shortest: int | None = None
    streak: int = 0
    share: Share | None = None
    next_unlock: LookProgress | None = None
    next_in_deal_table: int | None = None
    next_daily_at: datetime | None = None

    @property
    def is_complete(self) -> bool:
        return self.result is None or not self.result.awaits_solver

    @property
    def earnings(self) -> list[Earning]:
        return earnings_of(self.tally, self.result)

    @property
    def choice_mark(self) -> str:
        """What the browser's cookie holds if this deal was dealt for its difficulty."""
        if self.result is None or self.difficulty is None or self.game.daily_date:
            return ""
        return mark_of(self.result.deal_number, self.difficulty)


def summary_for(game: Game) -> Summary:
    player = game.player
    facts = facts_of(game.deal_number)
    tally = game.tally(facts.par)
    progress = progress_of(player)
    result = Result.objects.filter(game=game).first()
    if result is None:
        return Summary(game, tally, progress)
    number = result.deal_number
    streak = streak_on(progress, game.daily_date) if game.daily_date else 0
    return Summary(
        game,
        tally,
        progress,
        result,
        difficulty=facts.difficulty,
        shortest=_shortest_known(result, tally.par),
        streak=streak,
        share=share_of(game, result, streak),
        next_unlock=next_unlock(progress),
        next_in_deal_table=next_unsolved(player, number) if number in DEAL_TABLE else None,
        next_daily_at=_next_daily_at(game),
    )


def _next_daily_at(game: Game) -> datetime | None:
    if game.daily_date is None or (rule := rule_of(game.player)) is None:
        return None
    now = timezone.now()
    return now if game.daily_date < rule.today(now) else rule.end_of(game.daily_date)


def _shortest_known(result: Result, par: int | None) -> int | None:
    if result.awaits_solver:
        return None
    return min(filter(None, (len(shortest_line(result.deal_number)), par, result.moves)))
