from dataclasses import replace

import pytest
from django.apps import apps
from django.urls import reverse

from accounts.models import Player
from games.daily.deals import open_dailies
from games.engine import deal
from games.engine.notation import move_notation
from games.engine.rules import legal_moves
from games.learning.views import pasting
from games.models import Game
from games.play import change_preferences, start_game
from tests.support.board_files import EITHER_WAY, EITHER_WAY_AS_ROWS
from tests.support.playing import make_moves, new_player, press, reloaded
from tests.support.positions import DEAL_4_NOTATION, DEAL_4_WIN, board
from tests.support.studied_games import play_as

pytestmark = pytest.mark.django_db
WIN = f"Deal 4\n{DEAL_4_NOTATION}"


def send(client, text):
    return client.post(reverse("solver"), {"board": text})


def imported():
    return Game.objects.get(kind=Game.Kind.IMPORTED)


def test_a_deal_and_its_moves_give_a_review(client, run_jobs):
    address = send(client, WIN).url
    assert address == reverse("review", args=[imported().id])
    client.get(address)
    run_jobs()
    page = client.get(address)
    assert "Review of an imported game" in page.text
    assert "The free cells are empty. No card is at home." in page.text
    assert [frame["move"] for frame in page.context["story"].frames[:-1]] == list(
        map(str, DEAL_4_WIN)
    )


@pytest.mark.parametrize("text", [WIN, "Deal 4\n57 57 51"])
def test_it_counts_for_nothing_and_leaves_other_games_alone(client, run_jobs, text):
    player = new_player()
    playing = [start_game(player, opening) for opening in (1, board("QS KS"))]
    run_jobs()
    tables = [
        model
        for app in ("games", "leaderboards")
        for model in apps.get_app_config(app).get_models()
        if model.__name__ not in ("Game", "Step", "Event", "CachedVerdict", "DailyDeal")
    ]
    before = [list(model.objects.values()) for model in tables]
    send(play_as(client, player), text)
    run_jobs()
    assert [list(model.objects.values()) for model in tables] == before
    assert all(reloaded(game).is_playing for game in playing)
    assert not player.games.filter(deal_number=4).exists()
    assert "Imported game" in client.get(reverse("history")).text
    assert client.get(reverse("game", args=[imported().id]), follow=True).status_code == 200


def test_sending_it_twice_stores_one_game(client):
    assert send(client, WIN).url == send(client, WIN.lower() + "\n").url
    assert Game.objects.count() == 1


def test_a_move_that_cannot_be_played_is_named_and_nothing_is_stored(client):
    page = send(client, "Deal 4\n57 57 a1")
    assert page.status_code == 400
    assert page.context["errors"]["board"].startswith('Move 3, "a1" on line 2, cannot be played.')
    assert "57 57 a1</textarea>" in page.text
    assert not Player.objects.exists()


def test_the_moves_survive_the_question_of_which_board(client):
    rows = send(client, EITHER_WAY + "14").context["readings"][0]
    send(client, rows["text"])
    assert (imported().opening_board, imported().moves) == (EITHER_WAY_AS_ROWS, 1)


def test_an_open_daily_is_not_reviewed(client):
    number = next(iter(open_dailies()))
    move = move_notation(deal(number), next(legal_moves(deal(number))))
    assert send(client, f"Deal {number}\n{move}").status_code == 403
    assert not Game.objects.exists()


def test_imports_are_limited(client, settings, monkeypatch, time_machine):
    settings.LIMIT_FACTOR = 1
    time_machine.move_to("2030-01-01T00:00:20Z", tick=False)
    monkeypatch.setattr(pasting, "IMPORTED_MOVES", replace(pasting.IMPORTED_MOVES, amount=40))
    assert [send(client, WIN).status_code for _ in range(2)] == [302, 429]


def switched_off(game):
    game = make_moves(game, DEAL_4_WIN[:20])
    change_preferences(game.player, auto_play=False)
    return make_moves(reloaded(game), DEAL_4_WIN[20:21])


def switched_on(game):
    change_preferences(game.player, auto_play=False)
    game = make_moves(reloaded(game), DEAL_4_WIN[:2])
    change_preferences(game.player, auto_play=True)
    return make_moves(reloaded(game), DEAL_4_WIN[2:])


@pytest.mark.parametrize(
    ("opening", "play"),
    [
        (4, switched_off),
        (4, switched_on),
        (4, lambda game: make_moves(game, DEAL_4_WIN[:1])),
        (board("KS QS JS", "KD"), lambda game: press(game, "finish")),
        (board("KS QD", "KD"), lambda game: press(make_moves(game, "KH>3"), "finish")),
    ],
)
def test_whatever_copy_moves_writes_imports_again(client, opening, play):
    game = play(start_game(new_player(), opening))
    text = play_as(client, game.player).get(reverse("game_text", args=[game.id])).text
    assert send(client, text).status_code == 302
    assert (imported().opening, imported().position) == (game.opening, game.position)


@pytest.mark.parametrize("play", [switched_off, switched_on])
def test_the_moves_alone_import_under_their_deal(client, play):
    game = play(start_game(new_player(), 4))
    moves = play_as(client, game.player).get(reverse("moves_text", args=[game.id])).text
    assert send(client, f"Deal 4\n{moves}").status_code == 302
    assert imported().position == game.position
