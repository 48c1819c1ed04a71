"""Every page of the site, found from its routes, and a member with something to show on each."""

import time
from datetime import timedelta

from django.urls import get_resolver, reverse
from django.utils import timezone

from games.learning.puzzles import due_puzzles
from games.play import game_in_progress, start_game
from tests.support.matches import attempt, challenge, finish, league_of, rated
from tests.support.members import member, record, sign_in
from tests.support.playing import make_moves, new_player
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.studied_games import LOSES_617, LOSES_TIGHT_SPOT, TIGHT_SPOT, left_game, play_as


def furnish(client, run_jobs, name=str):
    """Sign a member in on `client`. Returns values for the routes' arguments, by name.

    `name` respells the names of the players and the league.
    """
    player, rival = member(name("Tourist 1")), member(name("Tourist 2"))
    record(rival, deal=4)
    make_moves(start_game(player, 4), DEAL_4_WIN)
    left = left_game(617, LOSES_617, player)
    left_board = left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT, player)
    # A game on each side, so that signing in leaves a choice to make.
    make_moves(start_game(player, 1, abandon=game_in_progress(player).id), DEAL_1_LOSS[:1])
    play_as(client, make_moves(start_game(new_player(), 4), DEAL_4_WIN[:1]).player)
    sign_in(client, player.user.email)
    for game in (left, left_board):
        client.get(reverse("review", args=[game.id]))
    league = league_of(rival, player, name=name("The office"))
    attempt(challenge(rival, player), rival, DEAL_4_WIN)
    match = rival.seats.get().match
    attempt(match, player, DEAL_4_WIN[:20])
    for each in (rival, player):
        finish(rated(each), DEAL_4_WIN[: each.pk % 2 * 20])
    run_jobs()
    return {
        "league_id": league.id,
        "match_id": match.id,
        "game_id": left.id,
        "number": 4,
        "day": timezone.now().date() - timedelta(days=3),
        "player_id": rival.id,
        "puzzle_id": due_puzzles(player).first().id,
    }


def pages_for(client, arguments=None):
    """The path of each route that answers this client with a whole page.

    Without `arguments`, only the routes that take none. An argument with no value gets a 1.
    """
    routes = get_resolver().reverse_dict
    paths = set()
    for name in (key for key in routes if isinstance(key, str)):
        for variants, *_ in routes.getlist(name):
            needs = variants[0][1]
            if arguments or not needs:
                paths.add(reverse(name, kwargs={need: arguments.get(need, 1) for need in needs}))
    return [path for path in sorted(paths) if _is_page(client.get(path))]


def share_cookies(client, context, url, *, lasting=False):
    """Only `lasting` cookies outlive the browser."""
    expires = time.time() + 3600 if lasting else -1
    context.add_cookies(
        [
            {"name": name, "value": cookie.value, "url": url, "expires": expires}
            for name, cookie in client.cookies.items()
            if cookie.value
        ]
    )


def _is_page(response):
    assert response.status_code < 500
    return (
        response.status_code == 200
        and not response.streaming
        and response.content.lstrip().lower().startswith(b"<!doctype html>")
    )
