"""Leagues and matches for tests. Unless a test shuffles, the cards are those of deal 4."""

from django.test import Client
from django.utils import timezone

from games.engine import deal
from games.engine.catalogue import Difficulty
from games.play import game_for
from leaderboards.leagues.members import create_league, join_league
from leaderboards.matches.attempts import resign, start_attempt
from leaderboards.matches.challenges import create_challenge, join_match
from leaderboards.matches.ending import settle
from leaderboards.matches.pairing import start_rated
from leaderboards.models import Seat, Shuffle
from tests.support.playing import make_moves
from tests.support.studied_games import play_as


def client_of(player):
    client = Client()
    if player and player.user:
        client.force_login(player.user)
    return play_as(client, player) if player and player.is_guest else client


def league_of(owner, *others, name="The office"):
    league = create_league(owner, name, "", timezone.now().date())
    for other in others:
        join_league(other, league.token, "")
    league.refresh_from_db()
    return league


def stock(count=1, number=4):
    for _ in range(count):
        Shuffle.objects.create(board=str(deal(number)), difficulty=Difficulty.MEDIUM)


def challenge(host, *others, number=4, **terms):
    stock(number=number)
    match = create_challenge(host, Difficulty.MEDIUM, **terms)
    for other in others:
        join_match(other, match.token, "")
    return match


def rated(player):
    if not Shuffle.objects.exists():
        stock()
    return start_rated(player)


def start(match, player):
    return game_for(player, start_attempt(player, match.pk).game_id)


def finish(seat, moves=()):
    """Make the moves, resign unless they win, and do what a commit would."""
    game = make_moves(game_for(seat.player, seat.game_id), moves)
    resign(game.player, game.id)
    settle(seat.match_id)
    return Seat.objects.get(pk=seat.pk)


def attempt(match, player, moves=()):
    return finish(start_attempt(player, match.pk), moves)
