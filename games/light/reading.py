"""Reading the light. Every reading also asks a worker for whatever is still missing.

It waits a moment for the answer, and after that polling drives the work: a lost job is asked for
again, and nothing is spent on a player who has gone.

Call these outside a transaction, or a worker could look for a step before it is there.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from django.utils import timezone

from core.crowding import Pressure
from core.jobs import Fate, light_pressure, workers_answer
from games.engine.deals import deal
from games.engine.verdicts import Verdict
from games.light import cache, rewind
from games.light.asking import CHECK, DEEPER, VERDICT, Asking, Work
from games.light.findings import COUNT_POLISH, Finding, finding_on, keep, reread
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
    # The server was too busy to ask for what is missing, so the page should not poll at once.
    is_put_off: bool = False

    @property
    def is_held_up(self) -> bool:
        """Whether the verdict, or green's count, waits for a solver that does not answer."""
        lacks_count = self.state == LightState.GREEN and self.more_to_come
        return self.state == LightState.UNAVAILABLE or (lacks_count and not self.count_is_coming)


class _Known(NamedTuple):
    finding: Finding | None
    rewind_moves: int = 0

    @property
    def is_incomplete(self) -> bool:
        """Whether the verdict is missing, or green's count."""
        return self.finding is None or self.finding.wants_polish(COUNT_POLISH)

    @property
    def wants_deeper_search(self) -> bool:
        return self.finding is not None and self.finding.wants_deeper_search


def read_light(game: Game, *, auto_play: bool) -> Light:
    """The light for a game in progress. Red and amber wait until Rewind's target is known too."""
    step = game.step
    asking = Asking(step, step.id, auto_play)
    known = _Known(finding_on(step, auto_play=auto_play))
    could_spare_a_job = (known.is_incomplete and not asking.awaits(CHECK, VERDICT)) or (
        known.wants_deeper_search and not asking.awaits(DEEPER)
    )
    if could_spare_a_job and (cached := cache.recall(step.position, auto_play=auto_play)):
        keep(step, cached, auto_play=auto_play)
    return _read(asking, needs_the_line=game.hint == Game.Hint.WAITING)


def read_opening_light(deal_number: int, *, auto_play: bool) -> Light:
    """The light for an unsaved game."""
    row = cache.row_for(deal(deal_number), auto_play=auto_play)
    return _read(Asking(row, deal_number, auto_play), needs_the_line=False)


def _read(asking: Asking, *, needs_the_line: bool) -> Light:
    auto_play = asking.auto_play
    known = _known_of(asking.row, auto_play)
    if known.is_incomplete and not asking.awaits(CHECK, *([] if known.finding else [VERDICT])):
        work = _affordable_work(known, needs_the_line=needs_the_line)
        fate = work and asking.ask_and_wait(work)
        if fate is Fate.REFUSED:
            return _light(known, auto_play, answering=False)
        if fate is Fate.ENDED:
            reread(asking.row)
            known = _known_of(asking.row, auto_play)
        if known.is_incomplete:
            if work is None or (work is VERDICT and known.finding):
                return replace(_light(known, auto_play, answering=True), is_put_off=True)
            asking.note(work, timezone.now())
    if known.wants_deeper_search:
        return _light(known, auto_play, answering=asking.keep_asking(DEEPER))
    return _light(known, auto_play, answering=not known.is_incomplete or workers_answer())


def _affordable_work(known: _Known, *, needs_the_line: bool) -> Work | None:
    """A busy server leaves counts for later, and a crowded one verdicts too."""
    pressure = light_pressure()
    if pressure is Pressure.CROWDED:
        return None
    if pressure is Pressure.NONE or needs_the_line:
        return CHECK
    return None if known.finding else VERDICT


def _known_of(row: Assessed, auto_play: bool) -> _Known:
    finding = finding_on(row, auto_play=auto_play)
    if finding is None or finding.is_winnable or not isinstance(row, Step):
        return _Known(finding)
    depth = rewind.last_winnable_depth(row)
    if rewind.doubtful_steps(row, depth):
        return _Known(None)
    return _Known(finding, 0 if depth is None else row.depth - depth)


def _light(known: _Known, auto_play: bool, *, answering: bool) -> Light:
    finding = known.finding
    if finding is None:
        state = LightState.CHECKING if answering else LightState.UNAVAILABLE
        return Light(state, more_to_come=True)
    return Light(
        _STATES[finding.verdict],
        moves_to_win=len(finding.line) if finding.has_count else 0,
        count_is_coming=answering and finding.wants_polish(COUNT_POLISH),
        needs_auto_play_off=finding.needs_auto_play_off and auto_play,
        positions_searched=0 if finding.is_winnable else finding.states,
        rewind_moves=known.rewind_moves,
        more_to_come=known.is_incomplete or known.wants_deeper_search,
    )
