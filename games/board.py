"""The one board that every page shows, as `{% board position %}`, and its cards.

Every move renders one, so it is joined from cached pieces: a template for each card would take ten
times as long.
"""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.cards import RANKS, SUIT_NAMES, SUITS, Card
from games.engine.position import CELLS, COLUMNS, Position
from games.engine.rules import supermove_limit

_BOARD = (
    '<div class="board" id="{id}" role="{role}" aria-label="{label}" '
    'data-position="{position}"{flags}><div class="board-piles">'
    '<div class="board-cells">{cells}</div>'
    '<div class="board-homes">{homes}</div>'
    '<div class="board-columns">{columns}</div>'
    '</div><svg class="board-arrow" aria-hidden="true">'
    '<path class="arrow-shaft arrow-edge" pathLength="1"/>'
    '<path class="arrow-shaft" pathLength="1"/>'
    '<path class="arrow-head" d="M8 0L-14 -13L-9 0L-14 13Z"/>'
    "</svg></div>"
)
_PILE = (
    '<div class="pile" id="{id}-{pile}" data-pile="{pile}" role="group" aria-label="{label}">'
    '<div class="pile-slot" role="{role}" aria-label="{label}, empty">{mark}</div>{cards}</div>'
)
_CARD = (
    '<div class="card" id="{id}-{card}" data-card="{card}" role="{role}" aria-label="{name}"'
    '{hidden}><div class="card-body">{face}{back}</div></div>'
)
_FACE = (
    '<span class="card-face rank-{rank} suit-{suit}" aria-hidden="true">'
    '<svg class="card-rank"><use href="#rank-{rank}"/></svg>'
    '<svg class="card-suit"><use href="#suit-{suit}"/></svg>'
    '<span class="card-art"></span></span>'
)

register = template.Library()


@register.simple_tag(name="board")
def render_board(
    position: Position,
    *,
    id: str = "board",
    label: str = "The cards",
    described_by: str = "",
    playable: bool = False,
    face_down: bool = False,
    dealing: bool = False,
) -> SafeString:
    """The board, styled by css/board.css and brought to life by js/board/.

    `face_down` only turns the cards over: they can still be read in the page's source.
    """
    role = "button" if playable else "img"

    def pile(name: str, label: str, cards: Iterable[Card], mark: str = "") -> str:
        return _pile(id, role, name, label, tuple(cards), mark)

    cells = [
        pile(name, f"Free cell {number}", [card] if card else [])
        for number, (name, card) in enumerate(zip(CELLS, position.cells, strict=True), start=1)
    ]
    homes = [
        pile(
            f"home-{SUITS[suit]}",
            f"Foundation of {SUIT_NAMES[suit]}",
            [Card.of(rank, suit) for rank in range(1, top + 1)],
            format_html('<svg aria-hidden="true"><use href="#suit-{}"/></svg>', SUITS[suit]),
        )
        for suit, top in enumerate(position.home)
    ]
    flags = {
        " data-playable": playable,
        " data-face-down": face_down,
        " data-dealing": dealing,
        format_html(' aria-describedby="{}"', described_by): bool(described_by),
    }
    return format_html(
        _BOARD,
        id=id,
        # Screen readers hand the arrow keys over to an application.
        role="application" if playable else "group",
        label=label,
        position=position,
        flags=_joined(flag for flag, is_set in flags.items() if is_set),
        cells=_joined(cells),
        homes=_joined(homes),
        columns=_joined(pile(name, f"Column {name}", position.column(name)) for name in COLUMNS),
    )


@lru_cache(maxsize=4096)  # a move changes only a few piles
def _pile(id: str, role: str, name: str, label: str, cards: tuple[Card, ...], mark: str) -> str:
    is_home = name.startswith("home-")
    return format_html(
        _PILE,
        id=id,
        pile=name,
        label=label,
        role=role,
        mark=mark,
        cards=_joined(_card(id, role, card, is_home and card != cards[-1]) for card in cards),
    )


@lru_cache(maxsize=1024)
def _card(id: str, role: str, card: Card, buried: bool) -> SafeString:
    return format_html(
        _CARD,
        id=id,
        card=card,
        role=role,
        name=card.name,
        hidden=mark_safe(' aria-hidden="true"' if buried else ""),
        face=card_face(card),
        back=card_back(),
    )


def _joined(pieces: Iterable[str]) -> SafeString:
    return mark_safe("".join(pieces))


@register.filter
def longest_run(position: Position) -> int:
    """How many cards can move at once. No run is longer than King to Ace."""
    return min(supermove_limit(position, to_empty_column=False), len(RANKS))


@register.simple_tag
def card_face(card: Card | str) -> SafeString:
    """A picture of the card. It has no accessible name: the element around it gives one."""
    card = Card.parse(card) if isinstance(card, str) else card
    return format_html(_FACE, rank=RANKS[card.rank - 1], suit=SUITS[card.suit])


@register.simple_tag
def card_back() -> SafeString:
    return mark_safe('<span class="card-back" aria-hidden="true"></span>')
