from itertools import pairwise, product

from games.engine import Card, Position, deal
from games.engine.solver import pattern_proof
from games.engine.solver.layout import lay_out, piles_of
from games.engine.solver.pattern_proof import PatternProof
from games.engine.solver.proof import Proof
from games.engine.solver.successors import Rules
from tests.support.plain_search import reachable
from tests.support.positions import rows_of

CLUBS_AND_DIAMONDS = [card for card in range(48) if card % 4 < 2]


def proves_lost(position, limit, *, take_backs=True):
    return PatternProof(lay_out(piles_of(position)), cells=4, take_backs=take_backs).extend(limit)


def test_it_proves_the_known_losses_and_no_known_win():
    for row in rows_of("positions.tsv"):
        position, is_lost = Position.parse(row["board"]), row["verdict"] == "lost"
        assert proves_lost(position, 200_000 if is_lost else 3_000) == is_lost, row["board"]
        if row["needs"] == "take-back":
            assert not proves_lost(position, 200_000)
            assert proves_lost(position, 200_000, take_backs=False)


def test_reaching_a_limit_proves_nothing():
    assert not proves_lost(deal(11982), 20_000)
    assert proves_lost(deal(11982), 40_000)


def test_its_patterns_hold_exactly_the_positions_that_a_plain_search_reaches():
    """Only where a card can go home may they hold fewer, since some go for good."""
    lost = [row["board"] for row in rows_of("positions.tsv") if row["verdict"] == "lost"]
    merged = 0
    for position in map(Position.parse, lost[::2]):
        patterns, held = positions_in_patterns(position)
        if held is None:
            continue
        reached = {as_sets(*state) for state in reachable(position, cells=4, take_backs=True)}
        assert held <= reached, position
        assert held >= positions_in_the_plain_proof(position), position
        if len({home for home, *_ in reached}) == 1:
            assert held == reached, position
            merged += len(held) > patterns
    assert merged >= 5


def positions_in_patterns(position, limit=500):
    shelf = pattern_proof._new_shelf(limit)
    size, is_complete, _ = pattern_proof._visit(
        lay_out(piles_of(position)), Rules(4, True, False), shelf, limit
    )
    if not is_complete:
        return size, None
    held, live = set(), [number for number in range(1, size + 1) if shelf.ways[number]]
    for number in live:
        at = 4 * int(shelf.board[number])
        first, second, built = map(int, shelf.store.boards[at : at + 3])
        ways, choices = int(shelf.ways[number]), []
        for card in CLUBS_AND_DIAMONDS:
            if pair := built & (1 << card | 1 << (card ^ 3)):
                choices.append([0] * (ways >> card & 1) + [pair] * (ways >> (card ^ 3) & 1))
        board = (first & ~second, second & ~first, first & second, built)
        held |= {(*board, sum(far)) for far in product(*choices)}
    return len(live), held


def positions_in_the_plain_proof(position):
    proof = Proof(lay_out(piles_of(position)), cells=4, take_backs=True)
    assert proof.extend(100_000)
    boards = proof._store.boards[: 4 * proof.states].reshape(-1, 4).tolist()
    return {
        (first & ~second & ~built, second & ~first, first & second, built, first & built)
        for first, second, built, _ in boards
    }


def as_sets(held, columns, home):
    """The cards that are home, in cells, at a column's base, built, and built on the far suit."""
    piles = [[Card.of(*card) for card in column] for column in columns if column]
    built = [
        (upper, lower)
        for pile in piles
        for lower, upper in pairwise(pile)
        if upper.builds_on(lower)
    ]
    groups = (
        [Card.of(rank, suit) for suit, top in enumerate(home) for rank in range(1, top + 1)],
        [Card.of(*card) for card in held],
        [pile[0] for pile in piles],
        [upper for upper, _ in built],
        [upper for upper, lower in built if upper.suit ^ lower.suit == 2],
    )
    return tuple(sum(1 << card for card in group) for group in groups)
