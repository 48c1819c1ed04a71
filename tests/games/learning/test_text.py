import subprocess

import pytest
from django.test import Client
from django.urls import reverse

from games.engine.board_text import read_board
from games.play import start_game
from tests.support.playing import make_moves, new_player, press
from tests.support.positions import DEAL_4_NOTATION, DEAL_4_WIN, board
from tests.support.programs import require
from tests.support.studied_games import play_as

pytestmark = pytest.mark.django_db


def text_of(name, game):
    response = play_as(Client(), game.player).get(reverse(name, args=[game.id]))
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    return response.text


@pytest.mark.parametrize("moves", [1, 12, 21, 28, 36])
def test_freecell_solver_solves_a_copied_position(moves):
    game = make_moves(start_game(new_player(), 4), DEAL_4_WIN[:moves])
    text = text_of("position_text", game)
    assert read_board(text) == game.position
    command = [require("Freecell Solver"), "-l", "lg", "-mi", "200000"]
    peer = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
    assert "This game is solveable" in peer.stdout


def test_a_games_moves_leave_out_what_was_undone():
    game = press(make_moves(start_game(new_player(), 4), "8S>a"), "undo")
    assert text_of("moves_text", game) == "\n"
    assert text_of("moves_text", make_moves(game, DEAL_4_WIN)) == DEAL_4_NOTATION + "\n"
    assert text_of("game_text", game) == f"Deal 4\nAuto-play: on\n{DEAL_4_NOTATION}\n"


def test_finish_is_spelt_out():
    game = make_moves(start_game(new_player(auto_play=False), board("QS KS")), "KS>a")
    assert text_of("moves_text", press(game, "finish")) == "1a 1h ah\n"
    assert text_of("game_text", game) == f"{game.opening}\nAuto-play: off\n1a 1h ah\n"


@pytest.mark.parametrize("name", ["position_text", "moves_text", "game_text"])
def test_only_its_player_can_copy_a_game_in_progress(client, name):
    game = make_moves(start_game(new_player(), 4), DEAL_4_WIN[:-1])
    assert client.get(reverse(name, args=[game.id])).status_code == 404
    make_moves(game, DEAL_4_WIN[-1:])
    assert client.get(reverse(name, args=[game.id])).status_code == 200
