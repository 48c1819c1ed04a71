"""The boards that a search has seen, numbered in the order of their arrival.

Each is kept whole and compared whole. A hash only says where to look.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.board import Board
from games.engine.solver.card_sets import Words
from games.engine.solver.compiling import inlined, kernel
from games.engine.solver.successors import MOST_MOVES

WORDS_PER_BOARD = 4
# A slot holds a board's number plus one, under seven bits of its hash, which spare most comparing.
_NUMBER_MASK = (1 << 24) - 1
_TAG_MASK = 0x7F << 24


class Store(NamedTuple):
    boards: Words
    slots: NDArray[np.int32]


def new_store(limit: int) -> Store:
    """Room for `limit` boards and the successors of one more.

    Each search makes its own, so a small search is cheap and a large one's memory is given back.
    """
    capacity = limit + MOST_MOVES
    if capacity >= _NUMBER_MASK:
        raise ValueError(f"A search cannot hold {limit:,} positions.")
    slots = 1 << (capacity * 3 // 2).bit_length()
    return Store(np.empty(capacity * WORDS_PER_BOARD, np.int64), np.zeros(slots, np.int32))


def enlarged(store: Store, size: int, limit: int) -> Store:
    larger = new_store(limit)
    _copy(store, size, larger)
    return larger


@inlined
def board_at(store: Store, number: int) -> Board:
    at = number * WORDS_PER_BOARD
    first, second, built = store.boards[at], store.boards[at + 1], store.boards[at + 2]
    home = first & ~second & ~built
    return Board(home, second & ~first, first & second, built, first & built, store.boards[at + 3])


@inlined
def add_if_new(store: Store, size: int, board: Board) -> bool:
    """Keep the board as number `size`, unless it is there already."""
    return number_in(store, size, board) == size


@inlined
def number_in(store: Store, size: int, board: Board) -> int:
    """The board's number. If it is new, it is kept as number `size`."""
    boards, slots = store
    # A card rests in one of six ways, so three bits a card tell all positions apart.
    first, second = board.home | board.bases | board.built_far, board.cells | board.bases
    digest = hashed(first, second, board.built)
    tag, mask = digest >> 32 & _TAG_MASK, len(slots) - 1
    slot = digest >> 30 & mask
    while slots[slot]:
        entry = slots[slot]
        if entry & _TAG_MASK == tag:
            number = int((entry - 1) & _NUMBER_MASK)
            at = number * WORDS_PER_BOARD
            if boards[at] == first and boards[at + 1] == second and boards[at + 2] == board.built:
                return number
        slot = (slot + 1) & mask
    slots[slot] = tag | size + 1
    at = size * WORDS_PER_BOARD
    boards[at], boards[at + 1], boards[at + 2] = first, second, board.built
    boards[at + 3] = board.exposed
    return size


@inlined
def hashed(first: int, second: int, third: int) -> int:
    mixed = first * 0x1E3779B97F4A7C15 + second * 0x42B2AE3D27D4EB4F + third * 0x165667B19E3779F9
    return (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D


@kernel
def _copy(store: Store, size: int, larger: Store) -> None:
    for number in range(size):
        add_if_new(larger, number, board_at(store, number))
