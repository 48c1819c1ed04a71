"""What the light, Rewind and Hint say."""

import re

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.engine import Move
from games.engine.moves import format_line
from games.engine.verdicts import Polish, Verdict
from games.light import settle_step
from games.play import advise, start_game
from games.table.scene import Scene
from tests.support.playing import make_moves, new_player, press, reloaded, settled_advice
from tests.support.positions import DEAL_1_LOSS, board

pytestmark = pytest.mark.django_db

ENDING = board("JS KS", "JD KD QS", "QD", "KC", "QH KH")
MOVES = {
    "QD>4": "the Q♦ onto the K♣",
    "QS>8": "the Q♠ to an empty column",
    "KH>c": "the K♥ to a free cell",
    "KC>h": "the K♣ to its foundation",
}


def rendered(part, game):
    game = reloaded(game)
    advice = advise(game)
    context = {"scene": Scene(game, advice), "light": advice.light}
    return render_to_string(f"table/{part}.html", context)


def words(part, game):
    return " ".join(strip_tags(rendered(part, game)).split())


def after_rewind(game):
    found = re.search(r'id="rewind"[^>]* data-afterwards="([^"]*)"', rendered("light", game))
    return found and found[1]


def test_green_reads_well_before_its_count_without_it_and_with_it(jobs, run_jobs):
    game = start_game(new_player(), 1)
    settle_step(game.step, auto_play=True)
    jobs.reachable = False
    assert words("light", game) == "Winnable No count for now"
    assert words("hint", press(game, "hint")) == "The hint will come when the solver is back."
    jobs.reachable = True
    assert words("light", game) == "Winnable Counting the moves…"
    assert words("hint", game) == "Looking for a good move…"
    run_jobs()
    assert re.fullmatch(r"Winnable in \d\d moves", words("light", game))


def test_without_auto_play_the_count_allows_for_finish_and_then_gives_way_to_it(run_jobs):
    game = start_game(new_player(auto_play=False), board("QH KS", "KH"))
    assert settled_advice(game, run_jobs).light.moves_to_win == 3
    assert words("light", game) == "Winnable in 3 moves, fewer with Finish"
    press(game, "move", "KS>a")
    assert words("light", game) == "Winnable Just press Finish"
    assert words("hint", press(game, "hint")).startswith("Press Finish to win.")


def test_red_leads_with_plain_words(run_jobs):
    settled_advice(game := start_game(new_player(), 11982), run_jobs)
    assert words("light", game) == "No way to win 61,643 positions tried"


@pytest.mark.parametrize(("move", "named"), MOVES.items())
def test_a_hint_names_its_place_as_the_player_sees_it(move, named):
    game = start_game(new_player(), ENDING)
    line = format_line([Move.parse(move)])
    game.steps.update(verdict=Verdict.WINNABLE, line=line, polish=Polish.QUICK)
    assert words("hint", press(game, "hint")).startswith(f"Move {named}. ")


@pytest.mark.parametrize("is_lit", [True, False])
def test_rewind_names_the_move_that_lost_and_not_the_last_one(run_jobs, is_lit):
    game = make_moves(start_game(new_player(light=is_lit), 1), [*DEAL_1_LOSS, "TC>7"])
    if not is_lit:
        assert after_rewind(game) is None
        press(game, "hint")
    settled_advice(game, run_jobs)
    assert after_rewind(game) == "Moving the 8♥ onto the 9♣ lost the game. Try another move."


@pytest.mark.parametrize(("move", "named"), MOVES.items())
def test_a_move_is_blamed_only_if_its_own_position_is_proved_lost(move, named):
    game = make_moves(start_game(new_player(auto_play=False), ENDING), [move, "KS>a"])
    game.steps.filter(depth=0).update(verdict=Verdict.WINNABLE)
    game.steps.filter(depth__gt=0).update(verdict=Verdict.LOST)
    assert after_rewind(game).startswith(f"Moving {named} lost the game.")

    game.steps.filter(depth=1).update(verdict=Verdict.UNKNOWN)
    assert after_rewind(game).startswith(f"After you moved {named}, the solver found no win.")
