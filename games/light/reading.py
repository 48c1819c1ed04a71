"""Reading the light. Every reading also asks a worker for whatever is still missing.

So polling drives the work: a lost job is asked for again, and nothing is spent on a player who
has gone. Call these outside a transaction, or a worker could look for a step before it is there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from core.db import rows
from core.jobs import is_awaited, keep_asking
from games.engine.deals import deal
from games.engine.verdicts import Verdict
from games.light import cache, jobs, rewind
from games.light.findings import COUNT_POLISH, Finding, finding_on, keep
from games.models import Assessed, Game, Step


class LightState(StrEnum):
    CHECKING = "checking"
    GREEN = "green"
    RED = "red"
    AMBER = "amber"
    OFF = "off"
    UNAVAILABLE = "unavailable"


_STATES = {
    Verdict.WINNABLE: LightState.GREEN,
    Verdict.LOST: LightState.RED,
    Verdict.UNKNOWN: LightState.AMBER,
}


@dataclass(frozen=True, slots=True)
class Light:
    """What a player may be told. The line is left out, so that it cannot reach a page."""

    state: LightState
    # Nought until the line has been shortened.
    moves_to_win: int = 0
    count_is_coming: bool = False
    can_finish: bool = False
    needs_auto_play_off: bool = False
    positions_searched: int = 0
    rewind_moves: int = 0
    more_to_come: bool = False

    @property
    def is_held_up(self) -> bool:
        """Whether the verdict, or green's count, waits for a solver that does not answer."""
        lacks_count = self.state == LightState.GREEN and self.more_to_come
        return self.state == LightState.UNAVAILABLE or (lacks_count and not self.count_is_coming)


@dataclass(frozen=True, slots=True)
class _Ask:
    """One kind of work, its jobs, and how long to wait before taking a job for lost."""

    name: str
    for_step: Callable[[int, bool, int], None]
    for_opening: Callable[[int, bool, int], None]
    patience: timedelta

    def label(self, auto_play: bool) -> str:
        """As a row stores it. A job for one auto-play setting is no answer for the other."""
        return f"{self.name}:{auto_play:d}"


_CHECK = _Ask("check", jobs.check_step, jobs.check_opening, timedelta(seconds=3))
_DEEPER = _Ask("deeper", jobs.improve_step, jobs.improve_opening, timedelta(minutes=2))


def read_light(game: Game, *, auto_play: bool) -> Light:
    """The light for a game in progress. Red and amber wait until Rewind's target is known too."""
    step = game.step
    finding = _best_known(step, auto_play)
    rewind_moves, rewind_is_known = 0, True
    if finding and not finding.is_winnable:
        depth = rewind.last_winnable_depth(step)
        rewind_moves = 0 if depth is None else step.depth - depth
        rewind_is_known = not rewind.doubtful_steps(step, depth)
    if not rewind_is_known:
        finding = None
    ask = _next_ask(finding)
    answering = not ask or _request(step, ask, ask.for_step, step.id, auto_play)
    return _light(finding, auto_play, rewind_moves, asked=bool(ask), answering=answering)


def read_opening_light(deal_number: int, *, auto_play: bool) -> Light:
    """The light for an unsaved game."""
    row = cache.row_for(deal(deal_number), auto_play=auto_play)
    finding = finding_on(row, auto_play=auto_play)
    ask = _next_ask(finding)
    answering = not ask or _request(row, ask, ask.for_opening, deal_number, auto_play)
    return _light(finding, auto_play, 0, asked=bool(ask), answering=answering)


def _best_known(step: Step, auto_play: bool) -> Finding | None:
    """The step's own finding, bettered from the cache if that could spare a job."""
    finding = finding_on(step, auto_play=auto_play)
    ask = _next_ask(finding)
    if ask is None or is_awaited(_asked_at(step, ask, auto_play), ask.patience):
        return finding
    cached = cache.recall(step.position, auto_play=auto_play)
    return keep(step, cached, auto_play=auto_play) if cached else finding


def _next_ask(finding: Finding | None) -> _Ask | None:
    if finding is None or finding.wants_polish(COUNT_POLISH):
        return _CHECK
    return _DEEPER if finding.wants_deeper_search else None


def _asked_at(row: Assessed, ask: _Ask, auto_play: bool) -> datetime | None:
    return row.asked_at if row.asked_for == ask.label(auto_play) else None


def _request(
    row: Assessed, ask: _Ask, job: Callable[[int, bool, int], None], subject: int, auto_play: bool
) -> bool:
    """Queue the job unless it is on its way. Returns whether an answer can be expected."""

    def note(now: datetime) -> None:
        row.asked_for, row.asked_at = ask.label(auto_play), now
        rows.save(row, "asked_for", "asked_at")

    asked_at, polish = _asked_at(row, ask, auto_play), COUNT_POLISH.value
    return keep_asking(
        job, subject, auto_play, polish, asked_at=asked_at, patience=ask.patience, note=note
    )


def _light(
    finding: Finding | None, auto_play: bool, rewind_moves: int, *, asked: bool, answering: bool
) -> Light:
    if finding is None:
        state = LightState.CHECKING if answering else LightState.UNAVAILABLE
        return Light(state, more_to_come=True)
    return Light(
        _STATES[finding.verdict],
        moves_to_win=len(finding.line) if finding.has_count else 0,
        count_is_coming=answering and finding.wants_polish(COUNT_POLISH),
        needs_auto_play_off=finding.needs_auto_play_off and auto_play,
        positions_searched=0 if finding.is_winnable else finding.states,
        rewind_moves=rewind_moves,
        more_to_come=asked,
    )
