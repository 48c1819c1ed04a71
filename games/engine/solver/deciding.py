"""Reaching a verdict: attempts at a win take turns with the proof, on growing budgets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from time import perf_counter

from games.engine.moves import Line
from games.engine.position import CELLS, Position
from games.engine.solver.best_first import find_win
from games.engine.solver.checking import check_line
from games.engine.solver.layout import lay_out, piles_of
from games.engine.solver.pattern_proof import PatternProof
from games.engine.solver.proof import Proof
from games.engine.solver.rounds import DEEP_ROUNDS, ROUNDS, Round
from games.engine.solver.shortening import polished
from games.engine.solver.successors import Rules
from games.engine.solver.trail import line_of
from games.engine.verdicts import Polish, Solution, Verdict


def solve(
    position: Position,
    *,
    auto_play: bool = True,
    take_backs: bool = True,
    cells: int = len(CELLS),
    deep: bool = False,
    polish: Polish = Polish.NONE,
) -> Solution:
    """Find a first win, prove that there is none, or give up at a limit, which `deep` raises.

    A line plays under `auto_play`, unless the position can only be won with that off. `cells` is
    the most cards that the cells may hold; raises `ValueError` if they hold more already.
    """
    if not len(CELLS) - position.empty_cells <= cells <= len(CELLS):
        raise ValueError(f"This position cannot be played with {cells} free cells.")
    rules = Rules(cells, take_backs, auto_play)
    solution = decide(position, rules, ROUNDS)
    if deep and solution.verdict is Verdict.UNKNOWN:
        solution = _deepened(position, rules, solution)
    if solution.line and polish:
        solution = polished(position, solution, cells, polish)
    if solution.verdict is Verdict.WINNABLE:
        check_line(position, solution.line, Rules(cells, take_backs, solution.auto_play))
    return solution


def decide(
    position: Position,
    rules: Rules,
    rounds: Sequence[Round],
    prover: type[Proof | PatternProof] = Proof,
) -> Solution:
    """The search alone. Its line has not been replayed."""
    began = perf_counter()
    piles = piles_of(position)
    layout = lay_out(piles)
    proof = prover(layout, cells=rules.cells, take_backs=rules.take_backs)
    ladder = _ladder(rules)
    attempted = 0

    def solution(verdict: Verdict, line: Line = (), auto_play: bool = rules.auto_play) -> Solution:
        states = proof.states + (0 if verdict is Verdict.LOST else attempted)
        return Solution(verdict, line, auto_play, states, perf_counter() - began)

    for weights, attempt_limit, proof_limit, tries_take_backs, thinning in rounds:
        if tries_take_backs and rules.take_backs:
            ladder = [rung for rung in ladder if rung.take_backs]
        for rung in ladder:
            attempt = find_win(layout, rung, weights, attempt_limit, thinning)
            attempted += attempt.states
            if attempt.trail:
                line = line_of(attempt.trail, piles, layout, rung)
                return solution(Verdict.WINNABLE, line, rung.auto_play)
            if not attempt.is_exhausted:
                break
            ladder = ladder[1:]
            if proof.extend(proof_limit):
                break
        if proof.extend(proof_limit):
            return solution(Verdict.LOST)
    return solution(Verdict.UNKNOWN)


def _deepened(position: Position, rules: Rules, unknown: Solution) -> Solution:
    found = decide(position, rules, DEEP_ROUNDS, PatternProof)
    states = found.states + (0 if found.verdict is Verdict.LOST else unknown.states)
    return replace(found, states=states, seconds=found.seconds + unknown.seconds)


@cache
def _ladder(rules: Rules) -> Sequence[Rules]:
    """The rules to find a win under, the most natural first.

    Auto-play goes off only once an attempt has seen every position that can be reached with it on.
    """
    rungs = [rules._replace(take_backs=False), rules]
    if rules.take_backs:
        # Without take-backs auto-play never costs a win, so there is no use in switching it off.
        rungs.append(rules._replace(auto_play=False))
    return tuple(dict.fromkeys(rungs))
