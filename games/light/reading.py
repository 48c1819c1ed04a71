"""Reading the light. Every reading also asks a worker for whatever is still missing.

So polling drives the work: a lost job is asked for again, and nothing is spent on a player who
has gone. Call these outside a transaction, or a worker could look for a step before it is there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from core.db import rows
from core.jobs import Queue, is_awaited, is_backed_up, keep_asking, workers_answer
from games.engine.deals import DEAL_TABLE, deal
from games.engine.verdicts import Polish, Verdict
from games.light import cache, jobs, rewind
from games.light.findings import Finding, finding_on, keep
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
    moves_to_win: int = 0
    needs_auto_play_off: bool = False
    positions_searched: int = 0
    rewind_moves: int = 0
    more_to_come: bool = False


@dataclass(frozen=True, slots=True)
class _Ask:
    """One kind of work, its jobs, and how long to wait before taking a job for lost."""

    name: str
    for_step: Callable[[int, bool, int], None]
    for_opening: Callable[[int, bool, int], None]
    patience: timedelta


_VERDICT = _Ask("verdict", jobs.check_step, jobs.check_opening, timedelta(seconds=3))
_HINT = _Ask("hint", jobs.check_step, jobs.check_opening, timedelta(seconds=3))
_SHORTER = _Ask("shorter", jobs.improve_step, jobs.improve_opening, timedelta(seconds=15))
_DEEPER = _Ask("deeper", jobs.improve_step, jobs.improve_opening, timedelta(minutes=2))


def read_light(game: Game, *, auto_play: bool) -> Light:
    """The light for a game in progress. Red and amber wait until Rewind's target is known too."""
    step = game.step
    for_hint = game.hint == Game.Hint.WAITING
    polish = Polish.HINT if for_hint else _polish_for(game, step)
    finding = _best_known(step, auto_play, polish)
    rewind_moves, rewind_is_known = 0, True
    if finding and not finding.is_winnable:
        depth = rewind.last_winnable_depth(step)
        rewind_moves = 0 if depth is None else step.depth - depth
        rewind_is_known = not rewind.doubtful_steps(step, depth)
    if not rewind_is_known:
        finding = None
    ask = _next_ask(finding, polish, for_hint=for_hint)
    answering = not ask or _request(step, ask, ask.for_step, step.id, auto_play, polish)
    return _light(finding, auto_play, rewind_moves, asked=bool(ask), answering=answering)


def read_opening_light(deal_number: int, *, auto_play: bool) -> Light:
    """The light for an unsaved game."""
    row = cache.row_for(deal(deal_number), auto_play=auto_play)
    finding = finding_on(row, auto_play=auto_play)
    polish = Polish.BEST if deal_number in DEAL_TABLE else Polish.QUICK
    ask = _next_ask(finding, polish, for_hint=False)
    answering = not ask or _request(row, ask, ask.for_opening, deal_number, auto_play, polish)
    return _light(finding, auto_play, 0, asked=bool(ask), answering=answering)


def hint_line_is_coming(step: Step) -> bool:
    """Whether a hint should still wait for a shorter line, rather than use the one at hand."""
    return workers_answer() and _is_awaited(step, _HINT)


def _polish_for(game: Game, step: Step) -> Polish:
    """The opening of a daily, or of a deal in the deal table, gets the most polish."""
    is_shared = game.terms.is_shared or game.deal_number in DEAL_TABLE
    return Polish.BEST if is_shared and step.depth == 0 else Polish.QUICK


def _best_known(step: Step, auto_play: bool, polish: Polish) -> Finding | None:
    """The step's own finding, bettered from the cache if that could spare a job."""
    finding = finding_on(step, auto_play=auto_play)
    ask = _next_ask(finding, polish, for_hint=False)
    if ask is None or _is_awaited(step, ask):
        return finding
    cached = cache.recall(step.position, auto_play=auto_play)
    return keep(step, cached, auto_play=auto_play) if cached else finding


def _next_ask(finding: Finding | None, polish: Polish, *, for_hint: bool) -> _Ask | None:
    if finding is None:
        return _VERDICT
    if finding.wants_polish(polish):
        if for_hint:
            return _HINT
        # On a busy server the count may be a little high, so that moves and verdicts stay quick.
        return None if polish == Polish.QUICK and is_backed_up(Queue.SLOW) else _SHORTER
    return _DEEPER if finding.wants_deeper_search else None


def _is_awaited(row: Assessed, ask: _Ask) -> bool:
    return row.asked_for == ask.name and is_awaited(row.asked_at, ask.patience)


def _request(
    row: Assessed,
    ask: _Ask,
    job: Callable[[int, bool, int], None],
    subject: int,
    auto_play: bool,
    polish: Polish,
) -> bool:
    """Queue the job unless it is on its way. Returns whether an answer can be expected."""

    def note(now: datetime) -> None:
        row.asked_for, row.asked_at = ask.name, now
        rows.save(row, "asked_for", "asked_at")

    asked_at = row.asked_at if row.asked_for == ask.name else None
    effort = Polish.NONE if ask is _VERDICT else polish  # the verdict goes out before shortening
    return keep_asking(
        job, subject, auto_play, effort.value, asked_at=asked_at, patience=ask.patience, note=note
    )


def _light(
    finding: Finding | None, auto_play: bool, rewind_moves: int, *, asked: bool, answering: bool
) -> Light:
    if finding is None:
        state = LightState.CHECKING if answering else LightState.UNAVAILABLE
        return Light(state, more_to_come=True)
    return Light(
        _STATES[finding.verdict],
        moves_to_win=len(finding.line),
        needs_auto_play_off=finding.needs_auto_play_off and auto_play,
        positions_searched=0 if finding.is_winnable else finding.states,
        rewind_moves=rewind_moves,
        more_to_come=asked,
    )
