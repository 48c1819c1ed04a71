"""The search for a first win: always go on from the most promising board.

A board is looked at twice: first for its likely moves, and later, if need be, for all of them.
"""

from typing import NamedTuple

import numpy as np

from games.engine.solver.card_sets import ALL_CARDS, Words
from games.engine.solver.compiling import kernel
from games.engine.solver.evaluation import Weights, score
from games.engine.solver.layout import Layout
from games.engine.solver.ranking import SCORES, Ranking, best_score, clear, new_ranking, pop, push
from games.engine.solver.steering import (
    TALLIES,
    Tallies,
    likely_movers,
    rut_penalty,
    second_look_penalty,
)
from games.engine.solver.store import Store, add_if_new, board_at, new_store
from games.engine.solver.successors import (
    MOST_MOVES,
    Rules,
    all_movers,
    list_moves,
    opening,
    successor,
)
from games.engine.solver.thinning import Sieve, Thinning, new_sieve, passes
from games.engine.solver.trail import NO_WIN, Trail, cost_of, make_step

# A take-back surprises a player, so lines avoid it where they can.
_TAKE_BACK_COST = 3


class Attempt(NamedTuple):
    trail: Trail | None
    states: int
    # Whether it saw every board that its rules reach.
    is_exhausted: bool


def find_win(
    layout: Layout, rules: Rules, weights: Weights, limit: int, thinning: Thinning = Thinning.NONE
) -> Attempt:
    capacity = limit + MOST_MOVES
    store, steps = new_store(limit), np.empty(capacity, np.int64)
    looks, tallies = new_ranking(2 * capacity), np.zeros(TALLIES, np.int32)
    sieve, moves = new_sieve(thinning, limit), np.empty(MOST_MOVES, np.int64)
    last_step, states = _search(
        layout, rules, weights, limit, store, steps, looks, tallies, sieve, moves
    )
    if last_step == NO_WIN:
        return Attempt(None, states, is_exhausted=states < limit and not thinning)
    return Attempt(Trail(steps, last_step), states, is_exhausted=False)


@kernel
def _search(
    layout: Layout,
    rules: Rules,
    weights: Weights,
    limit: int,
    store: Store,
    steps: Words,
    looks: Ranking,
    tallies: Tallies,
    sieve: Sieve,
    moves: Words,
) -> tuple[int, int]:
    start = opening(layout.start, layout.under, rules)
    if start.home == ALL_CARDS:
        return 0, 1
    add_if_new(store, 0, start)
    steps[0] = 0
    size = 1
    clear(looks)
    # The two looks at board n are items 2n + 1 and 2n + 2.
    best = push(looks, 0, 1)
    while size < limit and best < SCORES:
        look = pop(looks, best)
        current = (look - 1) >> 1
        board = board_at(store, current)
        movers = all_movers(True)
        if look & 1:
            movers = likely_movers(board, layout)
            push(looks, best + second_look_penalty(weights), look + 1)
        for index in range(list_moves(board, rules, movers, moves)):
            after = successor(board, layout.under, rules, moves[index])
            if not (passes(sieve, after) and add_if_new(store, size, after)):
                continue
            cost = cost_of(steps[current]) + (_TAKE_BACK_COST if after.home < board.home else 1)
            steps[size] = make_step(current, moves[index], cost)
            if after.home == ALL_CARDS:
                return steps[size], size + 1
            rating = score(after, layout, rules.cells, weights, cost)
            rating += rut_penalty(after, weights, tallies)
            best = min(best, push(looks, rating, 2 * size + 1))
            size += 1
        best = best_score(looks, best)
    return NO_WIN, size
