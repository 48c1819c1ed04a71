"""A second exhaustive search, as plain as can be, to hold the solver to.

It shares no code with the solver or the rules. It moves one card at a time and prunes nothing.
"""

import heapq
import random
from itertools import pairwise
from typing import NamedTuple

from games.engine import Card, Position


class Outcome(NamedTuple):
    winnable: bool
    positions: int


def search_plainly(position, *, cells=4, take_backs=True, limit):
    """Visit every reachable position until one is won. `None` if there are more than `limit`."""
    start = _state_of(position)
    seen, waiting = {start}, [(0, start)]
    while waiting:
        _, state = heapq.heappop(waiting)
        if sum(state[2]) == 52:
            return Outcome(True, len(seen))
        if len(seen) > limit:
            return None
        for after in _next_states(state, cells, take_backs):
            if after not in seen:
                seen.add(after)
                heapq.heappush(waiting, (_disorder(after), after))
    return Outcome(False, len(seen))


def reachable(position, *, cells, take_backs):
    """Every position in reach, as its cells, its columns and its foundations."""
    waiting = [_state_of(position)]
    seen = set(waiting)
    while waiting:
        fresh = set(_next_states(waiting.pop(), cells, take_backs)) - seen
        seen |= fresh
        waiting += fresh
    return seen


def _disorder(state):
    """Tidy positions are visited first. The order changes only how soon a win is met."""
    held, columns, home = state
    misplaced = sum(upper > lower for column in columns for lower, upper in pairwise(column))
    return len(held) + 3 * misplaced - 2 * sum(home)


def _state_of(position):
    held = [(card.rank, card.suit) for card in position.cells if card]
    columns = [tuple((card.rank, card.suit) for card in column) for column in position.columns]
    return _state(held, columns, position.home)


def _state(held, columns, home):
    return tuple(sorted(held)), tuple(sorted(columns)), tuple(home)


def _next_states(state, cells, take_backs):
    for card, from_home, (held, columns, home) in _pick_ups(state, take_backs):
        rank, suit = card
        if home[suit] == rank - 1:
            yield _state(held, columns, _with(home, suit, rank))
        if len(held) < cells and not from_home:
            yield _state((*held, card), columns, home)
        for index, column in enumerate(columns):
            if not column or _fits(card, column[-1]):
                yield _state(held, _with(columns, index, (*column, card)), home)


def _pick_ups(state, take_backs):
    held, columns, home = state
    for card in held:
        yield card, False, (tuple(other for other in held if other != card), columns, home)
    for index, column in enumerate(columns):
        if column:
            yield column[-1], False, (held, _with(columns, index, column[:-1]), home)
    for suit, rank in enumerate(home):
        if rank and take_backs:
            yield (rank, suit), True, (held, columns, _with(home, suit, rank - 1))


def _fits(card, target):
    return card[0] + 1 == target[0] and (card[1] in (1, 2)) != (target[1] in (1, 2))


def _with(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def late_game_position(seed):
    """A cramped position with uneven foundations, where take-backs matter, and its cells."""
    chance = random.Random(seed)
    level = chance.randint(3, 7)
    home = [max(0, level + chance.randint(-4, 3)) for _ in range(4)]
    cards = [Card.of(rank, suit) for suit in range(4) for rank in range(home[suit] + 1, 14)]
    # Low cards tend to be buried, or nearly every position would be an easy win.
    cards.sort(key=lambda card: card.rank + chance.uniform(0, 16))
    cells = chance.choice([4, 4, 4, 3, 2, 1, 0])
    held = [cards.pop(chance.randrange(len(cards))) for _ in range(cells)]
    return Position.of(held + [None] * (4 - cells), (cards[first::8] for first in range(8))), cells
