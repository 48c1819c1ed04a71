import pytest

from games.models import Result
from games.play import change_preferences, start_game
from games.progress.jobs import complete_result
from games.totals import progress_of
from tests.support.playing import make_moves, new_player, press
from tests.support.positions import DEAL_1_LOSS
from tests.support.winning import play_to_win, winning_line


@pytest.fixture
def game(db):
    return start_game(new_player(), 1)


def is_steady(game):
    complete_result(str(game.pk))
    complete_result(str(game.pk))
    result = Result.objects.get(game=game)
    announced = result.firsts.count({"kind": "milestone", "name": "steady_light"})
    assert announced == progress_of(game.player).steady_lights == result.steady_light
    return result.steady_light


def stray(game, moves):
    return press(make_moves(game, moves), "restart")


def test_a_win_with_nothing_undone_is_steady_at_once(game):
    game = play_to_win(game)
    assert game.result.steady_light
    assert is_steady(game)


def test_undone_positions_that_were_winnable_keep_it_once_that_is_known(game):
    game = play_to_win(stray(game, DEAL_1_LOSS[:-1]))
    assert not game.result.steady_light
    assert is_steady(game)


def test_a_lost_position_spoils_it_though_the_light_never_answered(game):
    assert not is_steady(play_to_win(stray(game, DEAL_1_LOSS)))


def test_switching_the_light_off_for_a_while_spoils_it(game):
    game = make_moves(game, winning_line(1)[:2])
    change_preferences(game.player, light=False)
    change_preferences(game.player, light=True)
    assert not is_steady(play_to_win(game))
