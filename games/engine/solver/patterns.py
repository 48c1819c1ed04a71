"""Many positions held as one, where they differ only in which twin a built card lies on.

*Twins* have the same rank and colour, so a card that fits on one fits on the other. A pair of twins
is built in one of two *ways*: each on its near suit, or each on its far suit. A `Pattern` lists the
ways that each pair may take, and stands for every combination of them. In the hardest deals, nearly
all positions are such combinations of a few.
"""

from typing import NamedTuple

from games.engine.solver.bits import count, lowest
from games.engine.solver.board import (
    TO_CELL,
    TO_EMPTY_COLUMN,
    TO_HOME,
    Board,
    empty_columns,
    strays,
    supports_of,
)
from games.engine.solver.card_sets import (
    ACES,
    ALL_CARDS,
    CLUBS,
    Words,
    far,
    fitting_on,
    near,
    next_for_home,
)
from games.engine.solver.compiling import inlined
from games.engine.solver.successors import Rules, needless, take_backs_from

# In `ways`, a pair's club or diamond stands for the near way, and its heart or spade for the far.
_NEAR_WAY = CLUBS * 0b0011
_FAR_WAY = CLUBS * 0b1100


class Pattern(NamedTuple):
    """The board has no `built_far`, and its `exposed` are all column cards not under a stray.

    A pair with neither twin built has both ways.
    """

    board: Board
    ways: int


@inlined
def with_twins(cards: int) -> int:
    return cards | near(far(cards))


@inlined
def pattern_of(board: Board) -> Pattern:
    """The pattern that stands for this board alone."""
    uncovered = board.exposed | supports_of(board, board.built)
    ruled_out = (
        with_twins(board.built_far) & _NEAR_WAY
        | with_twins(board.built & ~board.built_far) & _FAR_WAY
    )
    plain = Board(board.home, board.cells, board.bases, board.built, 0, uncovered)
    return Pattern(plain, ALL_CARDS & ~ruled_out)


@inlined
def movable(pattern: Pattern, rules: Rules) -> int:
    """The cards that can be picked up alone in at least one of the pattern's positions."""
    board = pattern.board
    spared = near(_may_lie_near(pattern) & ~board.built) | far(_may_lie_far(pattern) & ~board.built)
    return board.exposed & (spared << 4 | ACES) | board.cells | take_backs_from(board, rules)


@inlined
def picked_up(pattern: Pattern, under: Words, card: int) -> Pattern:
    """Those of the positions in which the card has nothing on it, with the card in the hand."""
    board, ways = pattern
    bit = 1 << card
    if bit & board.exposed:
        load = fitting_on(bit)
        ways &= ~(load & _NEAR_WAY if near(bit) >> 4 & board.built else 0)
        ways &= ~(load & _FAR_WAY if far(bit) >> 4 & board.built else 0)
    built = board.built & ~bit
    if not built & with_twins(bit):
        ways |= with_twins(bit)
    uncovered = board.exposed & ~bit | (under[card] if strays(board) & bit else 0)
    rest = Board(board.home & ~bit, board.cells & ~bit, board.bases & ~bit, built, 0, uncovered)
    return Pattern(rest, ways)


@inlined
def targets_for(card: int, before: Board, in_hand: Pattern, rules: Rules) -> int:
    """Where the card in the hand can go in any of the positions, as a set of targets."""
    bit = 1 << card
    supports = near(bit & _may_lie_near(in_hand)) | far(bit & _may_lie_far(in_hand))
    targets = supports << 4 & in_hand.board.exposed
    if empty_columns(before) and not bit & before.bases:
        targets |= 1 << TO_EMPTY_COLUMN
    if bit & before.exposed and count(before.cells) < rules.cells:
        targets |= 1 << TO_CELL
    return targets | (1 << TO_HOME if bit & next_for_home(before.home) else 0)


@inlined
def put_down(pattern: Pattern, card: int, target: int) -> Pattern:
    """Those of the positions in which the card in the hand can go to the target, once it has."""
    board, ways = pattern
    bit, onto_card = 1 << card, target < TO_EMPTY_COLUMN
    if onto_card:
        ways &= ~(with_twins(bit) & (_FAR_WAY if target == (card + 4) ^ 1 else _NEAR_WAY))
    after = Board(
        board.home | (bit if target == TO_HOME else 0),
        board.cells | (bit if target == TO_CELL else 0),
        board.bases | (bit if target == TO_EMPTY_COLUMN else 0),
        board.built | (bit if onto_card else 0),
        0,
        board.exposed | (bit if target <= TO_EMPTY_COLUMN else 0),
    )
    return Pattern(after, ways)


@inlined
def settled(pattern: Pattern, under: Words, rules: Rules) -> Pattern:
    """Send `needless` cards home, and take in the positions that are one hop between twins away.

    Each is done only with a card that is free to move in all of the positions.
    """
    while True:
        board = pattern.board
        free = _always_exposed(pattern)
        due = (free | board.cells) & next_for_home(board.home)
        due &= needless(board.home, rules.take_backs)
        if not due:
            break
        pattern = put_down(picked_up(pattern, under, lowest(due)), lowest(due), TO_HOME)
    built_alone = board.built & ~near(far(board.built))
    has_two_supports = (near(board.exposed) & far(board.exposed)) >> 4
    return Pattern(board, pattern.ways | with_twins(free & built_alone & has_two_supports))


@inlined
def _always_exposed(pattern: Pattern) -> int:
    board = pattern.board
    covered = near(_may_lie_near(pattern) & board.built) | far(_may_lie_far(pattern) & board.built)
    return board.exposed & ~(covered << 4)


@inlined
def _may_lie_near(pattern: Pattern) -> int:
    return with_twins(pattern.ways & _NEAR_WAY)


@inlined
def _may_lie_far(pattern: Pattern) -> int:
    return with_twins(pattern.ways & _FAR_WAY)
