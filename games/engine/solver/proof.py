"""The exhaustive search. Only it and `pattern_proof` may call a position lost."""

import numpy as np

from games.engine.solver.board import strays
from games.engine.solver.card_sets import Words
from games.engine.solver.compiling import kernel
from games.engine.solver.layout import Layout
from games.engine.solver.store import Store, add_if_new, board_at, enlarged, new_store
from games.engine.solver.successors import (
    MOST_MOVES,
    Rules,
    all_movers,
    list_moves,
    opening,
    successor,
)


class Proof:
    """A breadth-first visit to every reachable position, which can stop at a limit and go on.

    It ignores auto-play, since a player can switch that off at any time.
    """

    def __init__(self, layout: Layout, *, cells: int, take_backs: bool) -> None:
        self.states = 0
        self._met_a_win = False
        self._layout = layout
        self._rules = Rules(cells, take_backs, auto_play=False)
        self._expanded = 0
        self._store: Store | None = None

    def extend(self, limit: int) -> bool:
        """Go on until `limit` positions are held, and say whether the position is proved lost."""
        if not (self._met_a_win or self._is_complete() or self.states >= limit):
            self._store = (
                enlarged(self._store, self.states, limit) if self._store else new_store(limit)
            )
            moves = np.empty(MOST_MOVES, np.int64)
            self._expanded, self.states, self._met_a_win = _visit(
                self._layout, self._rules, self._store, moves, self._expanded, self.states, limit
            )
        return self._is_complete()

    def _is_complete(self) -> bool:
        # A board that wins is never counted as expanded.
        return self._expanded == self.states > 0


@kernel
def _visit(
    layout: Layout, rules: Rules, store: Store, moves: Words, expanded: int, size: int, limit: int
) -> tuple[int, int, bool]:
    rules = Rules(rules.cells, rules.take_backs, False)
    if size == 0:
        size += add_if_new(store, size, opening(layout.start, layout.under, rules))
    while expanded < size < limit:
        board = board_at(store, expanded)
        # With no card over a lower one, the lowest card in play can always go home.
        if not strays(board) & layout.blockers:
            return expanded, size, True
        for index in range(list_moves(board, rules, all_movers(False), moves)):
            size += add_if_new(store, size, successor(board, layout.under, rules, moves[index]))
        expanded += 1
    return expanded, size, False
