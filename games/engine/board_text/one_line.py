"""The one-line form: the cells and the eight columns, with bars between them."""

from games.engine.board_text.columns import WIDTH
from games.engine.board_text.deck import Placed, check_deck
from games.engine.board_text.errors import BoardError
from games.engine.board_text.lines import Line
from games.engine.board_text.tokens import Kind, Token
from games.engine.position import CELLS, COLUMNS, Position

_PLACES = ("in the free cells", *(f"in column {name}" for name in COLUMNS))


def is_one_line(lines: list[Line]) -> bool:
    """It may have been wrapped on its way here."""
    bars = sum(len(line.of_kind(Kind.BAR)) for line in lines)
    return bars == WIDTH or (len(lines) == 1 and bars > 0)


def read_one_line(lines: list[Line], home: tuple[int, ...] | None) -> Position:
    piles: list[list[Token]] = [[]]
    for token in (token for line in lines for token in line.tokens):
        if token.kind is Kind.BAR:
            piles.append([])
        elif token.kind is not Kind.FIELD:
            piles[-1].append(token)
    if len(piles) != len(_PLACES):
        raise BoardError(
            'A board on one line has the free cells and 8 columns, with "|" between them. '
            f"This one has {len(piles) - 1} after the cells."
        )
    placed = []
    for pile, where in zip(piles, _PLACES, strict=True):
        placed += [Placed(token.card, where) for token in pile if token.kind is Kind.CARD]
    cells = [token.card if token.kind is Kind.CARD else None for token in piles[0]]
    if any(cells[len(CELLS) :]):
        raise BoardError(f"There are only four free cells, but {len(cells)} are given.")
    check_deck(placed, home)
    columns = ([token.card for token in pile if token.kind is Kind.CARD] for pile in piles[1:])
    return Position.of((cells + [None] * len(CELLS))[: len(CELLS)], columns)
