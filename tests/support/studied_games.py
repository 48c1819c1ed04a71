"""Finished games with known turning points, and a client that plays as their player."""

import hashlib
import secrets

from accounts.models import Player
from accounts.players import GUEST_COOKIE
from games.engine import Position, deal
from games.models import Game
from games.play import start_game
from tests.support.playing import make_moves, new_player, reloaded

# On deal 617 the fifth of these moves loses the game, though most other moves there would not.
LOSES_617 = "QH>3 4H>a 5D>b 2S>c 6C>d"

TIGHT_SPOT = Position.parse(
    "KS KC 2S - | 5D 9H AS JS KD 8D TH | QD 2H JH QH 7D JD 4C | 8C 2C 5C 8H 3H 7S 3S"
    " | 6C 4S 9S 6H 9D TS | 7C 3D QC 5H 7H | 8S JC AD 9C TD | 2D QS 6S KH 4H TC | 5S AC 3C 6D 4D"
)
SAVES_TIGHT_SPOT = {"3S>8", "3S>d", "TD>d"}
LOSES_TIGHT_SPOT = "TH>d"


def leave(game):
    """Abandon a game as a player does, by starting another."""
    other = deal(999_999) if game.kind == Game.Kind.PASTED else 999_000 + Game.objects.count()
    start_game(game.player, other, abandon=game.id)
    return reloaded(game)


def left_game(opening, moves, player=None):
    return leave(make_moves(start_game(player or new_player(), opening), moves))


def guest_cookie(player):
    token = secrets.token_urlsafe(32)
    digest = hashlib.sha256(token.encode()).hexdigest()
    Player.objects.filter(id=player.id).update(guest_token_digest=digest)
    return token


def play_as(client, player):
    client.cookies[GUEST_COOKIE] = guest_cookie(player)
    return client


def open_review(client, game):
    """The review's page, past the warning that a visitor gets."""
    return client.post(f"/review/{game.id}/show/", follow=True)
