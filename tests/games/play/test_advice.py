import pytest

from games.light import Light, LightState
from games.play import Advice, Hint, Refused, advise, start_game
from tests.support.playing import make_moves, new_player, press, reloaded, settled_advice
from tests.support.positions import DEAL_1_LOSS, board

pytestmark = pytest.mark.django_db


@pytest.fixture
def hint(run_jobs):
    return lambda game: settled_advice(press(game, "hint"), run_jobs).hint


@pytest.mark.parametrize("preferences", [{}, {"light": False}, {"auto_play": False}], ids=str)
def test_following_hints_wins_and_the_count_falls_by_one(hint, preferences):
    game, counts = start_game(new_player(**preferences), 617), []
    while game.is_playing and (shown := hint(game)).kind == "move":
        counts.append(shown.moves_to_win)
        assert shown.reason
        game = press(game, "move", shown.move)
    by_finish = 0
    if game.is_playing:
        by_finish = 52 - sum(game.position.home)
        game = press(game, "finish")
    assert counts == list(range(game.moves + by_finish, by_finish, -1))
    assert (game.is_won, game.hints) == (True, game.moves)
    assert bool(by_finish) == (preferences == {"auto_play": False})


@pytest.mark.parametrize("is_lit", [True, False])
def test_while_finish_is_on_offer_hint_says_so_at_once_and_is_free(jobs, is_lit):
    game = start_game(new_player(light=is_lit, auto_play=False), board("QH KS", "KH"))
    game = press(game, "move", "KS>a")
    light = Light(LightState.GREEN, can_finish=True) if is_lit else Light(LightState.OFF)
    assert advise(game) == Advice(light)
    assert advise(press(game, "hint")) == Advice(light, Hint("finish"))
    assert not reloaded(game).hint_pressed
    assert (reloaded(game).hints, jobs.queued()) == (0, [])
    assert advise(press(game, "undo")).hint is None


def test_a_hint_waits_for_the_light_and_is_charged_only_when_shown():
    game = press(start_game(new_player(), 1), "hint")
    assert (advise(game).hint.kind, reloaded(game).hints) == ("waiting", 0)
    game = press(game, "move", "6S>a")
    assert (advise(game).hint, reloaded(game).hints) == (None, 0)


def test_a_hint_survives_a_reload_and_is_charged_once_per_position(hint, run_jobs):
    game = press(start_game(new_player(), 1), "move", "6S>a")
    shown = hint(game)
    assert settled_advice(game, run_jobs).hint == hint(game) == shown
    press(game, "restart")
    press(game, "move", "6S>c")
    assert hint(game).kind == "move"
    assert reloaded(game).hints == 1


def test_a_hint_uses_the_line_at_hand_when_no_solver_answers(jobs, run_jobs):
    game = start_game(new_player(), 500)
    settled_advice(game, run_jobs)
    jobs.reachable = False
    assert advise(press(game, "hint")).hint.kind == "move"


def test_a_hint_on_a_red_light_is_free(hint):
    game = make_moves(start_game(new_player(), 1), DEAL_1_LOSS)
    assert (hint(game).kind, reloaded(game).hints) == ("lost", 0)


def test_with_the_light_off_only_a_paid_hint_tells_of_a_loss(hint, jobs):
    game = make_moves(start_game(new_player(light=False), 1), DEAL_1_LOSS)
    assert (advise(game).light, jobs.queued()) == (Light(LightState.OFF), [])
    with pytest.raises(Refused):
        press(game, "rewind")
    assert (hint(game).kind, reloaded(game).hints) == ("lost", 1)
    assert advise(reloaded(game)).light == Light(LightState.OFF, rewind_moves=1)
    assert press(game, "rewind").moves == len(DEAL_1_LOSS) - 1
