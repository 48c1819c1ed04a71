"""What may move where, and what follows. Nothing else decides what is legal."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from games.engine.cards import BLACK_SUITS, RED_SUITS, Card
from games.engine.messages import Explained, Message
from games.engine.moves import Move
from games.engine.position import CELLS, COLUMNS, HOME, PLACES, Column, Position
from games.engine.refusals import Refusal

# Stored verdicts are keyed by this. Raise it with any change to what is legal or to auto-play.
RULES_VERSION = 1


class IllegalMove(Explained):
    """The message tells the player why."""


class Played(NamedTuple):
    """The position after a move, and the cards that then went home by themselves, in order."""

    position: Position
    sent_home: tuple[Card, ...]


def play(position: Position, move: Move, *, auto_play: bool) -> Played:
    """Make a move, and the auto-play that follows it. Raises `IllegalMove`."""
    if reason := refusal(position, move):
        raise IllegalMove(reason)
    moved = _moved(position, move)
    if auto_play and not is_take_back(position, move):
        return _send_home(moved, only_safe=True)
    return Played(moved, ())


def replay(position: Position, line: Iterable[Move], *, auto_play: bool) -> Position:
    """The position at the end of a line. Raises `IllegalMove`."""
    for move in line:
        position = play(position, move, auto_play=auto_play).position
    return position


def wins(position: Position, line: Iterable[Move], *, auto_play: bool) -> bool:
    """Whether every move of the line is legal and the last leaves all cards home."""
    try:
        return replay(position, line, auto_play=auto_play).is_won
    except IllegalMove:
        return False


def can_finish(position: Position) -> bool:
    """Whether cards remain, and none lies on a lower one."""
    return not position.is_won and all(
        upper.rank <= lower.rank for column in position.columns for lower, upper in pairwise(column)
    )


def finish(position: Position) -> Played:
    """Send all remaining cards home. Raises `IllegalMove` unless `can_finish`."""
    if not can_finish(position):
        # Translators: Finish is the button that sends all the remaining cards home.
        raise IllegalMove(Message("Finish works once no card lies on a lower one."))
    return _send_home(position, only_safe=False)


def is_take_back(position: Position, move: Move) -> bool:
    return move.card.rank <= position.home[move.card.suit]


def supermove_limit(position: Position, *, to_empty_column: bool) -> int:
    """The longest run that can move at once. An empty destination is no help on the way."""
    return (position.empty_cells + 1) << (position.empty_columns - to_empty_column)


def movable_cards(position: Position) -> list[Card]:
    """The cards that can be picked up: in a cell, in a column's last run, or on top at home."""
    cards = [card for card in position.cells if card]
    for column in position.columns:
        cards += last_run(column)
    return cards + [Card.of(rank, suit) for suit, rank in enumerate(position.home) if rank]


def last_run(column: Column) -> Column:
    """The longest ordered run that ends at the column's exposed card."""
    start = len(column) - 1
    while start > 0 and column[start].builds_on(column[start - 1]):
        start -= 1
    return column[start:]


def legal_moves(position: Position) -> Iterator[Move]:
    """Every legal move, take-backs included."""
    for card in movable_cards(position):
        for place in legal_places(position, card):
            yield Move(card, place)


def legal_places(position: Position, card: Card) -> list[str]:
    return [place for place in PLACES if not refusal(position, Move(card, place))]


def has_legal_move(position: Position) -> bool:
    has_room = position.empty_cells or position.empty_columns
    return bool(has_room) or any(legal_moves(position))


def best_place(position: Position, card: Card) -> str | None:
    """Where a second tap sends the card: home, onto a card, to an empty column, or to a cell."""
    source = position.place_of(card)
    places = legal_places(position, card)
    heads_column = source in COLUMNS and position.column(source)[0] == card
    choices = [place for place in places if place == HOME]
    choices += [place for place in places if place in COLUMNS and position.column(place)]
    if not heads_column:
        choices += [place for place in places if place in COLUMNS]
    if source not in CELLS:
        choices += [place for place in places if place in CELLS]
    return choices[0] if choices else None


def refusal(position: Position, move: Move) -> Refusal | None:
    """Why the move is illegal, or `None` if it is legal."""
    card, place = move
    source = position.place_of(card)
    if source == place:
        return Refusal("already_there", card=card)
    if source == HOME and card.rank < position.home[card.suit]:
        return Refusal("buried_at_home")
    if source == HOME and place in CELLS:
        return Refusal("home_to_cell")
    run = position.cards_from(card)
    if len(run) > 1 and last_run(run) != run:
        return Refusal("not_a_run", card=card)
    if place == HOME:
        return _home_refusal(position, run)
    if place in CELLS:
        return _cell_refusal(position.cell(place), run)
    return _column_refusal(position, position.column(place), run)


def _home_refusal(position: Position, run: Column) -> Refusal | None:
    card = run[0]
    wanted = Card.of(position.home[card.suit] + 1, card.suit)
    if len(run) > 1:
        return Refusal("run_to_home")
    if card != wanted:
        return Refusal("out_of_turn", wanted=wanted, card=card)
    return None


def _cell_refusal(occupant: Card | None, run: Column) -> Refusal | None:
    if occupant:
        return Refusal("cell_taken", card=occupant)
    if len(run) > 1:
        return Refusal("run_to_cell")
    return None


def _column_refusal(position: Position, column: Column, run: Column) -> Refusal | None:
    if column and not run[0].builds_on(column[-1]):
        return Refusal("misfit", card=run[0], onto=column[-1])
    limit = supermove_limit(position, to_empty_column=not column)
    if len(run) <= limit:
        return None
    if limit == 1:
        return Refusal("room_for_one", length=len(run))
    return Refusal("too_long", length=len(run), limit=limit)


def _moved(position: Position, move: Move) -> Position:
    card, place = move
    cells, columns, home = list(position.cells), list(position.columns), list(position.home)
    source = position.place_of(card)
    run: Column = (card,)
    if source == HOME:
        home[card.suit] -= 1
    elif source in CELLS:
        cells[CELLS.index(source)] = None
    else:
        column = position.column(source)
        depth = column.index(card)
        columns[COLUMNS.index(source)], run = column[:depth], column[depth:]
    if place == HOME:
        home[card.suit] += 1
    elif place in CELLS:
        cells[CELLS.index(place)] = card
    else:
        columns[COLUMNS.index(place)] += run
    return Position(tuple(cells), tuple(columns), tuple(home))


def _send_home(position: Position, *, only_safe: bool) -> Played:
    """Send cards home, always the lowest that can go, until none can."""
    home = list(position.home)
    exposed = position.exposed_cards()
    sent: list[Card] = []
    while ready := [
        card
        for card in exposed
        if card.rank == home[card.suit] + 1 and (not only_safe or _is_safe(home, card))
    ]:
        card = min(ready)
        sent.append(card)
        home[card.suit] += 1
        exposed.remove(card)
        for column in position.columns:
            if card in column and column[0] != card:
                exposed.append(column[column.index(card) - 1])
    return Played(_without(position, set(sent), tuple(home)) if sent else position, tuple(sent))


def _without(position: Position, gone: set[Card], home: tuple[int, ...]) -> Position:
    cells = tuple(None if card in gone else card for card in position.cells)
    columns = tuple(
        column if gone.isdisjoint(column) else tuple(card for card in column if card not in gone)
        for column in position.columns
    )
    return Position(cells, columns, home)


def _is_safe(home: list[int], card: Card) -> bool:
    """Whether auto-play takes the card: nothing in play but an Ace could be built on it."""
    one, other = BLACK_SUITS if card.is_red else RED_SUITS
    return card.rank <= 2 or min(home[one], home[other]) >= card.rank - 1
