"""Carrying a winning line over to a nearby position, which is far cheaper than a search."""

from games.engine.cards import Card
from games.engine.moves import Line, Move
from games.engine.position import CELLS, COLUMNS, HOME, Position
from games.engine.rules import play, refusal


def translate(line: Line, source: Position, target: Position) -> Line:
    """A line from `source`, for the same position with its cells and columns in another order."""
    places = {HOME: HOME} | dict(zip(_sorted_places(source), _sorted_places(target), strict=True))
    return tuple(Move(card, places[place]) for card, place in line)


def follow(line: Line, before: Position, after: Position, *, auto_play: bool) -> Line | None:
    """The rest of the line, if its first move leads from `before` to `after`."""
    expected = play(before, line[0], auto_play=auto_play).position
    return translate(line[1:], expected, after) if expected.key == after.key else None


def reverse(move: Move, before: Position, after: Position, *, auto_play: bool) -> Move | None:
    """The move that leads from `after` straight back to `before`, if there is one."""
    back = Move(move.card, before.place_of(move.card))
    if refusal(after, back) or play(after, back, auto_play=auto_play).position != before:
        return None
    return back


def salvage(line: Line, before: Position, after: Position, *, auto_play: bool) -> Line | None:
    """A line from `before` mended to win from `after`, or `None` if it cannot be.

    Each move keeps its purpose rather than its place, and is dropped if that is already served.
    This keeps a line alive when the player makes its moves in another order.
    """
    mended: list[Move] = []
    for made, move in enumerate(line):
        if before == after:
            return (*mended, *line[made:])
        wanted = _support_at(before, move.place)
        before = play(before, move, auto_play=auto_play).position
        if _support(after, move.card) in (wanted, HOME):
            continue
        place = _place_for(after, wanted, move.place)
        if place and not refusal(after, Move(move.card, place)):
            mended.append(Move(move.card, place))
            after = play(after, mended[-1], auto_play=auto_play).position
        if after.is_won:
            return tuple(mended)
    return None


def _sorted_places(position: Position) -> list[str]:
    cells = sorted(CELLS, key=lambda place: str(position.cell(place)))
    return cells + sorted(COLUMNS, key=position.column)


_A_CELL, _A_COLUMN = "cell", "column"


def _support(position: Position, card: Card) -> Card | str:
    """What a card rests on: another card, a cell, an empty column or home."""
    place = position.place_of(card)
    if place in COLUMNS:
        column = position.column(place)
        return column[column.index(card) - 1] if column[0] != card else _A_COLUMN
    return _A_CELL if place in CELLS else HOME


def _support_at(position: Position, place: str) -> Card | str:
    """What a card would rest on there."""
    if place in COLUMNS:
        column = position.column(place)
        return column[-1] if column else _A_COLUMN
    return _A_CELL if place in CELLS else HOME


def _place_for(position: Position, support: Card | str, preferred: str) -> str | None:
    """A place that offers this support."""
    if isinstance(support, Card):
        places = [place for place in COLUMNS if position.column(place)[-1:] == (support,)]
    elif support == _A_COLUMN:
        places = [place for place in COLUMNS if not position.column(place)]
    elif support == _A_CELL:
        places = [place for place in CELLS if not position.cell(place)]
    else:
        places = [HOME]
    return preferred if preferred in places else next(iter(places), None)
