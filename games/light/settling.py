"""Settling positions by search. For workers only: these functions load the solver."""

from collections.abc import Callable
from dataclasses import replace

from games.engine.position import Position
from games.engine.verdicts import Polish, Verdict
from games.light import cache, inheritance, rewind
from games.light.findings import COUNT_POLISH, Finding, better, finding_on, keep
from games.light.gaps import Fields, missing_verdicts
from games.models import Game, Step
from games.packs import store_verdicts

# Storing them comes after the turn's time, and must not add much to it.
VERDICTS_IN_A_TURN = 2_000
SEARCHES_IN_A_TURN = 100
# A move that seems to waste more than this gets the full search.
MOST_MOVES_WASTED = 3


def settle_position(
    position: Position,
    *,
    auto_play: bool,
    polish: Polish = Polish.NONE,
    deep: bool = False,
    known: Finding | None = None,
    count_before: int = 0,
) -> Finding:
    """A finding at least as good as asked for, searching only for what is not already known.

    `count_before` is that of the position one move earlier, if it has one.
    """
    from games.engine import solver

    cached = cache.recall(position, auto_play=auto_play)
    finding = better(known, cached) if cached else known
    if count_before and auto_play and polish == COUNT_POLISH:
        finding = _counted_from_nearby(position, finding, count_before)
    if finding is None or (deep and finding.wants_deeper_search):
        solution = solver.solve(position, auto_play=auto_play, deep=deep)
        finding = Finding(
            solution.verdict,
            solution.states,
            searched_deeply=deep and solution.verdict == Verdict.UNKNOWN,
            line=solution.line,
            auto_play=solution.auto_play,
            needs_auto_play_off=bool(solution.line) and solution.auto_play != auto_play,
        )
    if finding.wants_polish(polish):
        line = solver.shorten(position, finding.line, auto_play=finding.auto_play, polish=polish)
        finding = replace(finding, line=line, polish=polish)
    if finding != cached:
        cache.remember(position, finding, auto_play=auto_play)
    return finding


def _counted_from_nearby(position: Position, known: Finding | None, count: int) -> Finding | None:
    """Most moves change the count little, and then one narrow pass gives the verdict and the count.

    Otherwise `known` comes back, for the full search.
    """
    from games.engine import solver

    if known is None:
        line = solver.win_within(position, count + MOST_MOVES_WASTED)
    elif known.wants_polish(COUNT_POLISH) and known.auto_play and len(known.line) <= count + 1:
        line = solver.win_within(position, len(known.line) - 1) or known.line
    else:
        return known
    return Finding(Verdict.WINNABLE, line=line, polish=COUNT_POLISH) if line else None


def settle_step(
    step: Step, *, auto_play: bool, polish: Polish = Polish.NONE, deep: bool = False
) -> Finding:
    """Like `settle_position`, and the step keeps the finding."""
    position = step.position
    if position.is_won:
        return Finding(Verdict.WINNABLE, auto_play=auto_play, polish=Polish.BEST)
    known = finding_on(step, auto_play=auto_play)
    if known and not known.wants_polish(polish) and not (deep and known.wants_deeper_search):
        return known
    known, count = inheritance.heritage_of(step, auto_play=auto_play)
    finding = settle_position(
        position, auto_play=auto_play, polish=polish, deep=deep, known=known, count_before=count
    )
    return keep(step, finding, auto_play=auto_play)


def settle_rewind(step: Step, *, auto_play: bool) -> None:
    """Bisect the steps left unanswered before this one, until the latest winnable is known."""
    while doubtful := rewind.doubtful_steps(step, rewind.last_winnable_depth(step)):
        settle_step(Step.objects.get(id=doubtful[len(doubtful) // 2]), auto_play=auto_play)


def settle_game(game: Game, time_is_up: Callable[[], bool] | None = None) -> bool:
    """Give every step of a game a verdict, undone ones included, with as few searches as can be.

    With a timer it does one turn of that. Returns whether the work is done.
    """
    while True:
        found, is_done = _some_verdicts(game, time_is_up or (lambda: False))
        if found:
            store_verdicts(game, found)
        if is_done or time_is_up:
            return is_done


def _some_verdicts(game: Game, time_is_up: Callable[[], bool]) -> tuple[dict[int, Fields], bool]:
    found: dict[int, Fields] = {}
    searches = 0
    for step_id, fields, was_searched in missing_verdicts(game, _search):
        found[step_id] = fields
        searches += was_searched
        is_full = len(found) == VERDICTS_IN_A_TURN or searches == SEARCHES_IN_A_TURN
        if is_full or (was_searched and time_is_up()):
            return found, False
    return found, True


def _search(step: Step) -> Finding:
    auto_play = step.auto_play
    known = inheritance.heritage_of(step, auto_play=auto_play).finding
    return settle_position(step.position, auto_play=auto_play, deep=True, known=known)
