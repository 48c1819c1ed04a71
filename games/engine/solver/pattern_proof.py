"""The deep search's proof: as exhaustive as `proof`, but on patterns of many positions each.

Nothing is pruned beyond `needless`. Every single-card move of every position in a pattern leads to
a position in one of its successors, and a pattern is dropped only for another that holds all of its
positions. So when none is left to expand, every position that matters has been seen.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.bits import count, lowest
from games.engine.solver.board import strays
from games.engine.solver.card_sets import Words
from games.engine.solver.compiling import inlined, kernel
from games.engine.solver.layout import Layout
from games.engine.solver.patterns import (
    Pattern,
    movable,
    pattern_of,
    picked_up,
    put_down,
    settled,
    targets_for,
    with_twins,
)
from games.engine.solver.store import Store, board_at, new_store, number_in
from games.engine.solver.successors import MOST_MOVES, Rules

Numbers = NDArray[np.int32]

# A board takes more memory than a pattern, and most have several patterns.
_MOST_BOARDS = 2_000_000
# Where patterns will not merge, their lists grow long. This bounds the time spent going down them.
_COMPARISONS_PER_PATTERN = 150
_STRAY_COUNTS = 53
_ABSORBED = 0


class PatternProof:
    """Like `Proof`, but it holds no memory between turns, so each starts from the beginning."""

    def __init__(self, layout: Layout, *, cells: int, take_backs: bool) -> None:
        self.states = 0
        self._is_complete = self._met_a_win = False
        self._layout = layout
        self._rules = Rules(cells, take_backs, auto_play=False)

    def extend(self, limit: int) -> bool:
        """Search up to `limit` patterns, and say whether the position is proved lost."""
        if not (self._met_a_win or self._is_complete or self.states >= limit):
            self.states, self._is_complete, self._met_a_win = _visit(
                self._layout, self._rules, _new_shelf(limit), limit
            )
        return self._is_complete


class Shelf(NamedTuple):
    """The patterns met so far, numbered from 1, since 0 ends a list."""

    # Each board once, and the latest of its patterns.
    store: Store
    latest: Numbers
    # For each pattern: its board's number, its ways, and the pattern of that board before it.
    board: Numbers
    ways: Words
    earlier: Numbers
    # A queue of patterns to expand for each count of stray cards, linked through `behind`.
    first: Numbers
    last: Numbers
    behind: Numbers


class Used(NamedTuple):
    boards: int
    patterns: int
    comparisons: int


def _new_shelf(limit: int) -> Shelf:
    room = limit + MOST_MOVES + 1
    latest, board, earlier, behind = (np.zeros(room, np.int32) for _ in range(4))
    first, last = (np.zeros(_STRAY_COUNTS, np.int32) for _ in range(2))
    ways = np.empty(room, np.int64)
    return Shelf(
        new_store(min(limit, _MOST_BOARDS)), latest, board, ways, earlier, first, last, behind
    )


@kernel
def _visit(layout: Layout, rules: Rules, shelf: Shelf, limit: int) -> tuple[int, bool, bool]:
    """The number of patterns made, whether the proof is complete, and whether it met a win."""
    used = _shelve(shelf, Used(0, 0, 0), pattern_of(layout.start))
    # No move adds a stray card. With the most strays first, patterns merge before they spread.
    level = count(strays(layout.start))
    while level >= 0 and _has_room(used, limit):
        number = shelf.first[level]
        if not number:
            level -= 1
            continue
        shelf.first[level] = shelf.behind[number]
        if shelf.ways[number] == _ABSORBED:
            continue
        pattern = Pattern(board_at(shelf.store, shelf.board[number]), shelf.ways[number])
        if not strays(pattern.board) & layout.blockers:
            return used.patterns, False, True
        cards = movable(pattern, rules)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            in_hand = picked_up(pattern, layout.under, card)
            targets = targets_for(card, pattern.board, in_hand, rules)
            while targets:
                after = settled(put_down(in_hand, card, lowest(targets)), layout.under, rules)
                used = _shelve(shelf, used, after)
                targets &= targets - 1
    return used.patterns, level < 0, False


@inlined
def _has_room(used: Used, limit: int) -> bool:
    return (
        used.patterns < limit
        and used.boards < _MOST_BOARDS
        and used.comparisons < limit * _COMPARISONS_PER_PATTERN
    )


@inlined
def _shelve(shelf: Shelf, used: Used, pattern: Pattern) -> Used:
    """Queue the pattern, unless it is part of one that is held already."""
    boards, size, comparisons = used
    board = number_in(shelf.store, boards, pattern.board)
    other = shelf.latest[board]
    while other:
        comparisons += 1
        if not pattern.ways & ~shelf.ways[other]:
            return Used(boards, size, comparisons)
        other = shelf.earlier[other]
    size += 1
    shelf.ways[size] = _absorb_others(shelf, board, pattern.ways)
    shelf.board[size], shelf.earlier[size] = board, shelf.latest[board]
    shelf.latest[board] = size
    level = count(strays(pattern.board))
    if shelf.first[level]:
        shelf.behind[shelf.last[level]] = size
    else:
        shelf.first[level] = size
    shelf.last[level] = size
    return Used(boards + (board == boards), size, comparisons)


@inlined
def _absorb_others(shelf: Shelf, board: int, ways: int) -> int:
    """Join the ways with the board's other patterns, wherever that takes in no further position.

    That is so if the other is part of this one, or if the two differ in a single pair of twins.
    """
    later, other = 0, shelf.latest[board]
    while other:
        theirs = shelf.ways[other]
        if theirs & ~ways and count(with_twins(theirs ^ ways)) > 2:
            later, other = other, shelf.earlier[other]
            continue
        shelf.ways[other] = _ABSORBED
        if later:
            shelf.earlier[later] = shelf.earlier[other]
        else:
            shelf.latest[board] = shelf.earlier[other]
        if theirs & ~ways:
            ways, later = ways | theirs, 0  # those passed over may fit now
        other = shelf.earlier[later] if later else shelf.latest[board]
    return ways
