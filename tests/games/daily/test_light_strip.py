import pytest

from games.daily.light_strip import MOST_SQUARES, Square, squeezed, strip_of
from games.engine import Position
from games.play import change_preferences, start_game
from games.progress.jobs import complete_result
from games.progress.summary import summary_for
from tests.support.playing import make_moves, new_player, press
from tests.support.positions import DEAL_1_LOSS
from tests.support.winning import begin_daily, play_to_win, winning_line

pytestmark = pytest.mark.django_db


def squares(game):
    return "".join(square.emoji for square in strip_of(game))


def won_after_a_loss(**preferences):
    game = make_moves(start_game(new_player(**preferences), 1), DEAL_1_LOSS)
    return play_to_win(press(game, "restart"))


def test_moves_that_led_to_the_win_are_green_though_the_light_never_answered():
    game = play_to_win(start_game(new_player(), 1))
    game.steps.filter(depth=3).update(verdict="unknown")
    assert summary_for(game).share.text.splitlines() == [
        "FreeCell deal 1",
        f"★★★ · {game.result.score:,} points · 0:{game.result.seconds:02} · {game.moves} moves",
        "🟩" * 10,
    ]


def test_undone_moves_are_blank_until_the_job_has_checked_them():
    game = won_after_a_loss()
    assert squares(game) == "⬜⬜" + "🟩" * 8
    complete_result(str(game.pk))
    assert squares(game) == "🟩🟥" + "🟩" * 8


def test_the_job_checks_them_even_if_the_light_was_already_red_elsewhere():
    game = won_after_a_loss()
    game.steps.filter(on_line=False, depth=len(DEAL_1_LOSS)).update(verdict="lost")
    complete_result(str(game.pk))
    assert squares(game) == "🟩🟥" + "🟩" * 8


@pytest.mark.parametrize(
    ("stored", "start"),
    [
        ({1: "lost"}, "🟥🟥"),
        ({1: "unknown"}, "🟨⬜"),
        ({len(DEAL_1_LOSS): "winnable", 1: "unknown"}, "🟩🟩"),
    ],
)
def test_undone_moves_show_the_stored_verdicts_and_what_follows_from_them(stored, start):
    game = won_after_a_loss()
    for depth, verdict in stored.items():
        game.steps.filter(on_line=False, depth=depth).update(verdict=verdict)
    assert squares(game) == start + "🟩" * 8


def test_a_move_undone_before_finish_is_not_taken_for_part_of_the_win():
    board = Position.parse("- - - - | KS QS" + " | -" * 7)
    game = make_moves(start_game(new_player(auto_play=False), board), "QS>a KS>b")
    assert squares(press(press(game, "undo"), "finish")) == "🟩⬜"


def test_with_the_light_off_no_verdict_shows():
    game = won_after_a_loss(light=False)
    game.steps.filter(on_line=False).update(verdict="lost")
    assert squares(game) == "⬛" * 10


def test_only_the_stretch_with_the_light_off_is_black():
    game = make_moves(start_game(new_player(light=False), 1), winning_line(1)[:2])
    change_preferences(game.player, light=True)
    assert squares(play_to_win(game)) == "⬛" + "🟩" * 9


@pytest.mark.parametrize("length", [1, 9, 10, 11, 97])
def test_any_one_red_move_shows_in_a_strip_of_bounded_length(length):
    for red in range(length):
        strip = squeezed([Square.RED if n == red else Square.GREEN for n in range(length)])
        assert (len(strip), strip.count(Square.RED)) == (min(length, MOST_SQUARES), 1)


def test_a_daily_shares_its_squares_and_not_its_number():
    game = play_to_win(begin_daily(new_player()))
    title, _, strip = summary_for(game).share.text.splitlines()
    assert (title[:15], strip) == ("FreeCell daily,", "🟩" * 10)
