"""The one-line form: the cells and the eight columns, with bars between them."""

from games.engine.board_text.columns import WIDTH
from games.engine.board_text.deck import Placed, check_deck
from games.engine.board_text.errors import BoardError
from games.engine.board_text.lines import Line
from games.engine.board_text.tokens import Kind, Token
from games.engine.messages import Counted, Message
from games.engine.position import CELLS, COLUMNS, Position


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
    if len(piles) != 1 + WIDTH:
        raise BoardError(
            Message('A board on one line has the free cells and 8 columns, with "|" between them.'),
            # Translators: The count is of the columns on a board that was typed on one line.
            Counted(
                "This one has %(count)s after the cells.",
                "This one has %(count)s after the cells.",
                len(piles) - 1,
            ),
        )
    placed = []
    for pile, column in zip(piles, (None, *COLUMNS), strict=True):
        placed += [Placed(token.card, column=column) for token in pile if token.kind is Kind.CARD]
    cells = [token.card if token.kind is Kind.CARD else None for token in piles[0]]
    if any(cells[len(CELLS) :]):
        raise BoardError(
            Counted(
                "There are only four free cells, but %(count)s is given.",
                "There are only four free cells, but %(count)s are given.",
                len(cells),
            )
        )
    check_deck(placed, home)
    columns = ([token.card for token in pile if token.kind is Kind.CARD] for pile in piles[1:])
    return Position.of((cells + [None] * len(CELLS))[: len(CELLS)], columns)
