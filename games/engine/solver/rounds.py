"""The budgets of a verdict. They count positions, so every machine gives the same answers."""

from typing import NamedTuple

from games.engine.solver.evaluation import Weights
from games.engine.solver.thinning import Thinning
from games.engine.solver.weights import WEIGHTS


class Round(NamedTuple):
    """A fresh attempt of `attempt_limit` positions; then the proof goes on to `proof_limit`."""

    weights: Weights
    attempt_limit: int
    proof_limit: int
    # Earlier rounds try take-backs only when nothing else is left.
    tries_take_backs: bool
    thinning: Thinning = Thinning.NONE


# An attempt that has gone astray seldom recovers, while one with other weights often wins at once.
# Each round's weights are tuned on the positions that the rounds before it leave.
ROUNDS = (
    Round(WEIGHTS["first"], 1_500, 1_500, False),
    Round(WEIGHTS["second"], 4_000, 6_000, True),
    Round(WEIGHTS["third"], 12_000, 70_000, True),
    Round(WEIGHTS["fourth"], 60_000, 250_000, True),
    Round(WEIGHTS["third"], 400_000, 2_000_000, True),
)
# These follow when `ROUNDS` leave a position unknown. Their proof counts patterns, and is never in
# memory together with an attempt. Each must leave a worker under 500 MB.
DEEP_ROUNDS = (
    Round(WEIGHTS["fourth"], 400_000, 1_000_000, True, Thinning.HEAVY),
    Round(WEIGHTS["third"], 400_000, 0, True, Thinning.HEAVY),
    Round(WEIGHTS["first"], 1_000_000, 2_000_000, True, Thinning.LIGHT),
    Round(WEIGHTS["second"], 1_500_000, 0, True, Thinning.LIGHT),
    Round(WEIGHTS["third"], 1_500_000, 0, True, Thinning.LIGHT),
    Round(WEIGHTS["fourth"], 2_000_000, 0, True, Thinning.LIGHT),
    Round(WEIGHTS["fourth"], 2_000_000, 7_000_000, True),
)
