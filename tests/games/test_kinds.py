"""What a new kind of game can rely on: its terms are kept, and its end is announced."""

from dataclasses import replace

import pytest
from django.db import connection
from pytest_django.asserts import assertContains

from games.daily.attempts import expire_all_dailies
from games.light import LightState
from games.models import Game
from games.models.game import game_ended
from games.models.kinds import TERMS
from games.play import Refused, Report, Signal, advise, hear, start_game
from games.totals import progress_of
from tests.support.members import member
from tests.support.playing import make_moves, new_player, press
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.studied_games import play_as
from tests.support.uploading import Uploader, actions
from tests.support.winning import begin_daily

pytestmark = pytest.mark.django_db


@pytest.fixture
def forbid(monkeypatch):
    def forbid(term):
        monkeypatch.setitem(TERMS, "ordinary", replace(TERMS["ordinary"], **{term: False}))

    return forbid


@pytest.fixture
def endings():
    """Each announcement, with the status then stored, made inside a transaction of its own."""
    heard, outside = [], len(connection.atomic_blocks)

    def listen(game, **_):
        assert len(connection.atomic_blocks) > outside
        heard.append((game.id, Game.objects.get(id=game.id).status))

    game_ended.connect(listen)
    yield heard
    game_ended.disconnect(listen)


def test_every_kind_has_terms():
    assert set(TERMS) == set(Game.Kind)


def test_a_kind_without_hints(forbid):
    forbid("may_hint")
    with pytest.raises(Refused, match="no hints"):
        press(start_game(new_player(), 4), "hint")


@pytest.mark.parametrize("signal", [Signal.PAUSE, Signal.AWAY])
def test_a_kind_without_pauses(forbid, signal):
    forbid("may_pause")
    game = make_moves(start_game(new_player(), 4), DEAL_4_WIN[:1])
    game, _ = hear(game.player, game.id, Report(signal))
    assert (game.is_paused, game.clock.is_running) == (False, True)


def test_a_kind_without_the_light(forbid, jobs):
    forbid("has_light")
    game = make_moves(start_game(new_player(), 1), DEAL_1_LOSS)
    assert advise(game).light.state == LightState.OFF
    assert game.in_the_dark
    assert jobs.queued() == []


def test_a_kind_that_does_not_count(forbid):
    forbid("counts")
    game = make_moves(start_game(new_player(), 4), DEAL_4_WIN)
    assert game.is_won
    assert (progress_of(game.player).played, game.player.results.count()) == (0, 0)


@pytest.mark.parametrize("text", ["position.txt", "moves.txt", "game.txt"])
def test_a_secret_kind_is_not_copied_until_it_is_over(client, monkeypatch, text):
    monkeypatch.setitem(TERMS, "ordinary", replace(TERMS["ordinary"], is_secret=True))
    game = make_moves(start_game(new_player(), 4), DEAL_4_WIN[:1])
    play_as(client, game.player)
    assertContains(client.get(f"/games/{game.id}/{text}"), "until it is over", status_code=403)
    make_moves(game, DEAL_4_WIN[1:])
    assert client.get(f"/games/{game.id}/{text}").status_code == 200


def test_each_way_of_ending_is_announced_once(endings, time_machine):
    player = new_player()
    untouched = start_game(player, 2)
    left = make_moves(start_game(player, 1), DEAL_1_LOSS[:1])
    won = make_moves(start_game(player, 4, abandon=left.id), DEAL_4_WIN)
    daily = begin_daily(player)
    time_machine.move_to(player.dailies.get().deadline.timestamp() + 1)
    expire_all_dailies()
    expire_all_dailies()
    assert endings == [
        (untouched.id, "set_aside"),
        (left.id, "abandoned"),
        (won.id, "won"),
        (daily.id, "abandoned"),
    ]


def test_a_win_that_is_sent_twice_is_announced_once(endings):
    game = make_moves(start_game(member(), 4), DEAL_4_WIN[:-1])
    uploader, last = Uploader(game.player), actions(DEAL_4_WIN[-1])
    assert [uploader.upload(game, last).status_code for _ in range(2)] == [200, 200]
    assert endings == [(game.id, "won")]
