"""Settling positions by search. For workers only: these functions load the solver."""

from dataclasses import replace

from games.engine.position import Position
from games.engine.verdicts import Polish, Verdict
from games.light import cache, inheritance, rewind
from games.light.findings import COUNT_POLISH, Finding, better, finding_on, keep
from games.models import Game, Step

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


def settle_game(game: Game) -> None:
    """Give every step of a game a verdict, undone ones included, with as few searches as can be.

    A step that leads to a winnable one is marked winnable without a line.
    """
    steps = {step.id: step for step in game.steps.order_by("id")}
    for step in steps.values():
        parent = steps.get(step.parent_id or 0)
        if parent and parent.verdict == Verdict.LOST:
            keep(step, Finding(Verdict.LOST, parent.states), auto_play=step.auto_play)
    lead_to_a_win = {game.step.id} if game.is_won else set()
    for step in reversed(steps.values()):
        if step.id not in lead_to_a_win and step.verdict in ("", Verdict.UNKNOWN):
            settle_step(step, auto_play=step.auto_play, deep=True)
        if step.id in lead_to_a_win or step.verdict == Verdict.WINNABLE:
            lead_to_a_win.add(step.parent_id or 0)
    unsettled = game.steps.filter(id__in=lead_to_a_win, verdict__in=("", Verdict.UNKNOWN))
    unsettled.update(verdict=Verdict.WINNABLE)
