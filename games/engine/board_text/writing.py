"""Boards and games as text that reads back the same."""

from games.engine.board_text.move_lists import setting_line
from games.engine.cards import RANKS, SUITS, Card
from games.engine.messages import CardName, Message
from games.engine.position import Position

FOUNDATION_ORDER = "HCDS"


def write_board(position: Position) -> str:
    """The board as `fc-solve` and `read_board` accept it, ending in a newline."""
    tops = dict(zip(SUITS, position.home, strict=True))
    foundations = (f"{suit}-{('0' + RANKS)[tops[suit]]}" for suit in FOUNDATION_ORDER)
    lines = [
        ["Foundations:", *foundations],
        ["Freecells:", *(str(card or "-") for card in position.cells)],
        *([":", *map(str, column)] for column in position.columns),
    ]
    return "".join(" ".join(words) + "\n" for words in lines)


def write_game(opening: int | Position, notation: str, *, auto_play: bool) -> str:
    """A deal's number or a board, and moves that play from it, as `read_game` accepts them."""
    heading = f"Deal {opening}" if isinstance(opening, int) else str(opening)
    return f"{heading}\n{setting_line(auto_play)}\n{notation}\n"


def cells_and_home(position: Position) -> Message:
    """Two sentences on the cards outside the columns, which a text often leaves unsaid."""
    held = tuple(CardName(card) for card in position.cells if card)
    tops = tuple(CardName(Card.of(rank, suit)) for suit, rank in enumerate(position.home) if rank)
    if held and tops:
        # Translators: Lists of names like "Queen of hearts". At home is on the foundations.
        return Message(
            "In the free cells: %(held)s. At home, up to and including: %(tops)s.",
            held=held,
            tops=tops,
        )
    if held:
        return Message("In the free cells: %(held)s. No card is at home.", held=held)
    if tops:
        return Message(
            "The free cells are empty. At home, up to and including: %(tops)s.", tops=tops
        )
    return Message("The free cells are empty. No card is at home.")
