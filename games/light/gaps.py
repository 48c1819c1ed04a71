"""Filling the gaps in a game's verdicts: by inference where that serves, and else by search."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.engine.verdicts import Verdict
from games.light.findings import Finding
from games.models import Game, Step
from games.packs import UNSETTLED, Stored, steps_of

Fields = dict[str, str | int | bool]

STEPS_AT_A_TIME = 100


class _Outline(NamedTuple):
    id: int
    parent_id: int | None
    verdict: str
    states: int
    searched_deeply: bool


def missing_verdicts(
    game: Game, search: Callable[[Step], Finding]
) -> Iterator[tuple[int, Fields, bool]]:
    """A step's id, the fields to store on it, and whether that took a search.

    A step that leads to a winnable one is marked winnable without a line.
    """
    stored = steps_of(game)
    steps = {each.id: each for each in map(_Outline._make, stored.values(*_Outline._fields))}
    for step in steps.values():
        parent = steps.get(step.parent_id or 0)
        if parent and parent.verdict == Verdict.LOST and step.verdict in UNSETTLED:
            steps[step.id] = step._replace(verdict=Verdict.LOST, states=parent.states)
            yield step.id, Finding(Verdict.LOST, parent.states).fields(), False

    last = stored.values("id", on_line=True, depth=game.moves) if game.is_won else []
    lead_to_a_win = {step_id for (step_id,) in last}
    unsettled = [step for step in steps.values() if step.verdict in UNSETTLED]
    loaded: dict[int, Step] = {}
    for step in reversed(steps.values()):
        is_winnable = step.id in lead_to_a_win or step.verdict == Verdict.WINNABLE
        if step.verdict in UNSETTLED:
            if is_winnable:
                yield step.id, {"verdict": Verdict.WINNABLE.value}, False
            elif not step.searched_deeply:
                if step.id not in loaded:
                    loaded = _with_parents(stored, unsettled[-STEPS_AT_A_TIME:])
                finding = search(loaded[step.id])
                is_winnable = finding.is_winnable
                yield step.id, finding.fields(), True
            unsettled.pop()
        if is_winnable:
            lead_to_a_win.add(step.parent_id or 0)


def _with_parents(stored: Stored[Step], wanted: list[_Outline]) -> dict[int, Step]:
    ids = {step.id for step in wanted} | {step.parent_id for step in wanted if step.parent_id}
    steps = {step.id: step for step in stored.all(id__in=ids)}
    for step in wanted:
        steps[step.id].parent = steps.get(step.parent_id or 0)
    return {step.id: steps[step.id] for step in wanted}
