"""The one board that every page shows, as `{% board position %}`, and its cards.

Every move renders one, so it is joined from cached pieces: a template for each card would take ten
times as long.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, gettext_lazy

from games.card_words import card_name
from games.engine.cards import RANKS, SUITS, Card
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
    '<div class="pile-slot" role="{role}" aria-label="{empty}">{mark}</div>{cards}</div>'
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
_SUIT_MARK = '<svg aria-hidden="true"><use href="#suit-{}"/></svg>'
_HOME_LABELS = {
    # Translators: The names of the piles, and of their empty places, are for screen readers.
    "home-C": (gettext_lazy("Foundation of clubs"), gettext_lazy("Foundation of clubs, empty")),
    "home-D": (
        gettext_lazy("Foundation of diamonds"),
        gettext_lazy("Foundation of diamonds, empty"),
    ),
    "home-H": (gettext_lazy("Foundation of hearts"), gettext_lazy("Foundation of hearts, empty")),
    "home-S": (gettext_lazy("Foundation of spades"), gettext_lazy("Foundation of spades, empty")),
}

register = template.Library()


@register.simple_tag(name="board")
def render_board(
    position: Position,
    *,
    id: str = "board",
    label: str = "",
    described_by: str = "",
    playable: bool = False,
    face_down: bool = False,
    dealing: bool = False,
) -> SafeString:
    """The board, styled by css/board.css and brought to life by js/board/.

    `face_down` only turns the cards over: they can still be read in the page's source.
    """
    role = "button" if playable else "img"
    pieces = _pieces_in(get_language())

    def pile(name: str, cards: Iterable[Card]) -> str:
        return pieces.pile(id, role, name, tuple(cards))

    cells = [
        pile(name, [card] if card else []) for name, card in zip(CELLS, position.cells, strict=True)
    ]
    homes = [
        pile(f"home-{SUITS[suit]}", [Card.of(rank, suit) for rank in range(1, top + 1)])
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
        label=label or pieces.label,
        position=position,
        flags=_joined(flag for flag, is_set in flags.items() if is_set),
        cells=_joined(cells),
        homes=_joined(homes),
        columns=_joined(pile(name, position.column(name)) for name in COLUMNS),
    )


class _Pieces:
    """The markup kept for one language. One that nobody reads takes up no room."""

    def __init__(self) -> None:
        # Translators: The name of the whole board, for screen readers.
        self.label = gettext("The cards")
        self.pile = lru_cache(maxsize=4096)(self._pile)  # a move changes only a few piles
        self.card = lru_cache(maxsize=1024)(_card)

    def _pile(self, id: str, role: str, name: str, cards: tuple[Card, ...]) -> str:
        is_home = name in _HOME_LABELS
        label, empty = _HOME_LABELS.get(name) or _numbered_labels(name)
        return format_html(
            _PILE,
            id=id,
            pile=name,
            label=label,
            empty=empty,
            role=role,
            mark=format_html(_SUIT_MARK, name[-1]) if is_home else "",
            cards=_joined(
                self.card(id, role, card, is_home and card != cards[-1]) for card in cards
            ),
        )


@cache
def _pieces_in(language: str) -> _Pieces:
    return _Pieces()


def _numbered_labels(name: str) -> tuple[str, str]:
    """The names of a cell or a column, and of its empty place."""
    if name in CELLS:
        values = {"number": CELLS.index(name) + 1}
        label, empty = gettext("Free cell %(number)s"), gettext("Free cell %(number)s, empty")
    else:
        values = {"number": int(name)}
        label, empty = gettext("Column %(number)s"), gettext("Column %(number)s, empty")
    return label % values, empty % values


def _card(id: str, role: str, card: Card, buried: bool) -> SafeString:
    return format_html(
        _CARD,
        id=id,
        card=card,
        role=role,
        name=card_name(card),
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
