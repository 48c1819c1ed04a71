"""Taking note that a visitor has seen how a game's deal is won, and warning them first."""

from django.http import HttpRequest

from accounts.players import current_player, ensure_player
from games.daily.secrecy import is_owner
from games.models import Game, Seen
from games.seen import Cards, is_news, note_seen


def needs_warning(request: HttpRequest, game: Game) -> bool:
    """A game's own player is told beside the link, and so goes straight in."""
    viewer, cards = current_player(request), _cards_of(game)
    return cards is not None and not is_owner(viewer, game) and is_news(viewer, cards)


def note_review(request: HttpRequest, game: Game) -> None:
    """A program that keeps no cookie is nobody, so nothing is stored for it."""
    cards, is_somebody = _cards_of(game), request.COOKIES or request.method == "POST"
    if cards is not None and is_somebody and is_news(current_player(request), cards):
        note_seen(ensure_player(request), cards, Seen.REVIEW)


def _cards_of(game: Game) -> Cards | None:
    return game.opening if game.terms.has_pasted_cards else game.deal_number
