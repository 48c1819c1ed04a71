"""Cards, and the engine's messages about them, in the reader's language.

Templates load it as `cards`.
"""

from functools import cache

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext, pgettext, pgettext_lazy

from accounts.language import wants_english_courts
from core.languages.formats import listed, number, sentences
from core.languages.scripts import data_script
from games.engine.cards import RANKS, SUIT_SYMBOLS, Card
from games.engine.messages import CardName, Counted, Explained, Grouped, Message, Term
from games.engine.refusals import WORDING

ENGLISH_COURTS = ("J", "Q", "K")

_RANK_NAMES = {
    1: pgettext_lazy("rank", "Ace"),
    11: pgettext_lazy("rank", "Jack"),
    12: pgettext_lazy("rank", "Queen"),
    13: pgettext_lazy("rank", "King"),
}
_NAMES_BY_SUIT = (
    # Translators: A card's name, for screen readers. The rank is a number or a word like Queen.
    pgettext_lazy("card", "%(rank)s of clubs"),
    pgettext_lazy("card", "%(rank)s of diamonds"),
    pgettext_lazy("card", "%(rank)s of hearts"),
    pgettext_lazy("card", "%(rank)s of spades"),
)

register = template.Library()


def own_court_letters() -> tuple[str, ...]:
    # Translators: The letters on the Jack, Queen and King. Each needs a shape: see the docs.
    return tuple(pgettext("court letters", "J Q K").split())


@register.simple_tag
def court_letters() -> tuple[str, ...]:
    """The letters that this reader sees on the Jack, Queen and King."""
    return ENGLISH_COURTS if wants_english_courts() else own_court_letters()


def rank_letter(rank: int) -> str:
    return court_letters()[rank - 11] if rank > 10 else RANKS[rank - 1].replace("T", "10")


@register.filter
def card_label(card: Card | str) -> str:
    """The card as written in a sentence, such as Q♥."""
    card = Card.parse(card) if isinstance(card, str) else card
    return rank_letter(card.rank) + SUIT_SYMBOLS[card.suit]


@register.filter
def card_name(card: Card | str) -> str:
    """The card as spoken, such as Queen of hearts."""
    card = Card.parse(card) if isinstance(card, str) else card
    return str(_NAMES_BY_SUIT[card.suit]) % {"rank": _RANK_NAMES.get(card.rank, card.rank)}


@register.filter
def worded(said: object) -> str:
    """An engine's message or error, or one of its values. Anything else is already in words."""
    match said:
        case Explained():
            return sentences(*map(worded, said.messages))
        case Counted():
            return said.filled(ngettext(said.text, said.plural, said.count), worded)
        case Term():
            return pgettext(said.context, said.text)
        case Message():
            return said.filled(gettext(said.text), worded)
        case Card():
            return card_label(said)
        case Grouped():
            return number(int(said))
        case CardName():
            return card_name(said.card)
        case tuple():
            return listed(map(worded, said))
    return str(said)


@register.simple_tag
def card_words_for_scripts() -> SafeString:
    """What js/board/position.js needs to label and name cards, and to word a refusal."""
    return _script_in(get_language(), court_letters())


@cache
def _script_in(language: str, courts: tuple[str, ...]) -> SafeString:
    words = {
        "courts": courts,
        "ranks": {rank: str(name) for rank, name in _RANK_NAMES.items()},
        "suits": [str(name) for name in _NAMES_BY_SUIT],
        "refusals": {code: gettext(message.text) for code, message in WORDING.items()},
    }
    return data_script(words, "card-words")
