"""The moves from a board, and the cards that go home after each. All pruning of proofs is here."""

from typing import NamedTuple

from games.engine.solver.bits import count, lowest
from games.engine.solver.board import (
    TO_CELL,
    TO_EMPTY_COLUMN,
    TO_HOME,
    Board,
    empty_columns,
    moved,
    supports_of,
)
from games.engine.solver.card_sets import (
    ALL_CARDS,
    UP_TO_THREES,
    UP_TO_TWOS,
    Words,
    far,
    near,
    next_for_home,
)
from games.engine.solver.compiling import inlined

# A card has at most five targets: two cards, an empty column, a cell and home.
MOST_MOVES = 52 * 5
MOVE_BITS = 12


class Rules(NamedTuple):
    """Without `auto_play`, the search itself sends home every card that is `needless`."""

    cells: int
    take_backs: bool
    auto_play: bool


class Movers(NamedTuple):
    """The cards to try for each kind of move other than going home, and whether to try runs."""

    to_cell: int
    to_empty_column: int
    to_card: int
    with_runs: bool


@inlined
def all_movers(with_runs: bool) -> Movers:
    return Movers(ALL_CARDS, ALL_CARDS, ALL_CARDS, with_runs)


@inlined
def _make_move(card: int, target: int) -> int:
    return card | target << 6


@inlined
def card_of(move: int) -> int:
    return move & 63


@inlined
def target_of(move: int) -> int:
    return move >> 6 & 63


@inlined
def auto_played(home: int) -> int:
    """The cards that the game's auto-play takes once they can go home."""
    return (near(home) & far(home)) << 4 | UP_TO_TWOS


@inlined
def needless(home: int, take_backs: bool) -> int:
    """The cards that no win needs in play once they can go home.

    Take a card of rank r, with both opposite-colour foundations at r - 2 or more and the other one
    of its colour at r - 3 or more (Blake and Gent's rule). Every card that could ever be built on
    it, directly or not, is home or next to go. So copy any winning line, but send each such card
    home at its first move and leave it there: no other card misses it, and the line is no longer.
    That is also why taking such a card back never helps.

    Auto-play's rule is sound only without take-backs: with them, a card that is home can come back
    onto the card in question, and carry others.
    """
    settled = ((near(home) & far(home)) << 8 | UP_TO_TWOS) & (near(far(home)) << 12 | UP_TO_THREES)
    return settled if take_backs else settled | auto_played(home)


@inlined
def due_home(board: Board, rules: Rules) -> int:
    """The cards that go home now without being chosen."""
    ready = next_for_home(board.home) & (board.exposed | board.cells)
    if not ready:
        return 0
    if rules.auto_play:
        return ready & auto_played(board.home)
    return ready & needless(board.home, rules.take_backs)


@inlined
def swept(board: Board, under: Words, rules: Rules) -> Board:
    due = due_home(board, rules)
    while due:
        board = moved(board, under, lowest(due), TO_HOME)
        due = due_home(board, rules)
    return board


@inlined
def opening(board: Board, under: Words, rules: Rules) -> Board:
    """The board that a search starts from. Auto-play does not run before the first move."""
    return board if rules.auto_play else swept(board, under, rules)


@inlined
def successor(board: Board, under: Words, rules: Rules, move: int) -> Board:
    after = moved(board, under, card_of(move), target_of(move))
    is_take_back = after.home < board.home
    return after if is_take_back else swept(after, under, rules)


@inlined
def list_moves(board: Board, rules: Rules, movers: Movers, moves: Words) -> int:
    """Fill `moves` with the legal moves, and return how many there are.

    Cells are all alike, and so are empty columns: one of each is tried, and moves from a cell to a
    cell or of a whole column to an empty one are left out. A proof leaves out runs too, since the
    supermove limit allows only what single moves can do.
    """
    free_cells, spare_columns = rules.cells - count(board.cells), empty_columns(board)
    limit = (free_cells + 1) << spare_columns if movers.with_runs else 1
    singles = board.cells | take_backs_from(board, rules)
    ready = next_for_home(board.home) & (board.exposed | board.cells)
    total = _add_moves(moves, 0, ready, TO_HOME)
    if free_cells:
        total = _add_moves(moves, total, board.exposed & movers.to_cell, TO_CELL)
    if spare_columns:
        heads = _run_heads(board, limit >> 1) & ~board.bases
        total = _add_moves(
            moves, total, (heads | singles) & movers.to_empty_column, TO_EMPTY_COLUMN
        )
    builders = (_run_heads(board, limit) | singles) & movers.to_card
    total = _add_builds(moves, total, builders & near(board.exposed) >> 4, 1)
    return _add_builds(moves, total, builders & far(board.exposed) >> 4, 2)


@inlined
def take_backs_from(board: Board, rules: Rules) -> int:
    if not rules.take_backs:
        return 0
    tops = board.home & ~(board.home >> 4)
    # The argument in `needless` assumes that no card is forced home, so auto-play gets no pruning.
    return tops if rules.auto_play else tops & ~needless(board.home, True)


@inlined
def _run_heads(board: Board, limit: int) -> int:
    """The exposed cards, and the first cards of all runs of up to `limit` cards."""
    heads = layer = board.exposed
    while limit > 1 and layer & board.built:
        layer = supports_of(board, layer)
        heads |= layer
        limit -= 1
    return heads


@inlined
def _add_moves(moves: Words, total: int, cards: int, target: int) -> int:
    while cards:
        moves[total] = _make_move(lowest(cards), target)
        total += 1
        cards &= cards - 1
    return total


@inlined
def _add_builds(moves: Words, total: int, cards: int, suit_flip: int) -> int:
    while cards:
        card = lowest(cards)
        moves[total] = _make_move(card, (card + 4) ^ suit_flip)
        total += 1
        cards &= cards - 1
    return total
