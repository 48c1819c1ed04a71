"""Letting an attempt keep only the first of many similar boards. No proof does this.

A hard deal has millions of boards that differ only inside their runs. A thinned attempt covers far
more ground, but it may pass a win by, so its failure says nothing.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.board import Board, strays
from games.engine.solver.compiling import inlined
from games.engine.solver.store import hashed


class Thinning(IntEnum):
    NONE = 0
    # Boards are alike if they differ only in which of two like-coloured cards a run lies on.
    LIGHT = 1
    # Boards are alike if they have the same stray, home and exposed cards.
    HEAVY = 2


class Sieve(NamedTuple):
    """A bit for each likeness that has been met, by its hash. Without thinning it is empty."""

    met: NDArray[np.uint8]
    is_heavy: bool


_NO_SIEVE = Sieve(np.zeros(0, np.uint8), is_heavy=False)


def new_sieve(thinning: Thinning, limit: int) -> Sieve:
    if not thinning:
        return _NO_SIEVE
    # Roomy, as two likenesses that share a bit crowd each other out.
    return Sieve(np.zeros(8 << limit.bit_length(), np.uint8), thinning is Thinning.HEAVY)


@inlined
def passes(sieve: Sieve, board: Board) -> bool:
    """Whether the board is the first of its likeness."""
    if not len(sieve.met):
        return True
    if sieve.is_heavy:
        digest = hashed(strays(board), board.home, board.exposed)
    else:
        digest = hashed(
            board.home | board.bases, board.cells | board.bases, 3 * board.built + board.exposed
        )
    index, bit = digest >> 33 & len(sieve.met) - 1, 1 << (digest >> 30 & 7)
    is_first = not sieve.met[index] & bit
    sieve.met[index] |= bit
    return is_first
