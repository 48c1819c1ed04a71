"""Only shortened counts are shown, and none changes while its position stays."""

import pytest

from benchmarks.counts.watching import TOLERANCE, excesses, watch
from benchmarks.load.scripts import script_for
from core.jobs import Queue
from games.engine import deal, play, solver
from games.engine.lines import salvage
from games.engine.rules import refusal
from games.engine.verdicts import Polish
from games.light import cache, finding_on, settle_position, settle_step
from games.light.findings import keep
from games.models import CachedVerdict
from games.play import advise, advise_on_opening, change_preferences, start_game
from tests.support.playing import new_player, press, reloaded, settled_advice

pytestmark = pytest.mark.django_db

# Its first line is longer than the light's, and that is longer than the best effort's.
DEAL = 178


@pytest.fixture
def game():
    return start_game(new_player(), DEAL)


@pytest.fixture
def settled(run_jobs):
    """As on a busy server, where no slow job runs."""
    return lambda game: settled_advice(game, lambda: run_jobs(Queue.LIGHT))


def light_now(game):
    return advise(reloaded(game)).light


def line_of(game):
    return finding_on(reloaded(game).step, auto_play=game.player.preferences.auto_play).line


def with_a_first_line(game):
    """As an earlier release left its steps while it was busy."""
    settle_step(reloaded(game).step, auto_play=True)
    CachedVerdict.objects.all().delete()
    return game


def from_the_cache(game):
    settle_position(game.position, auto_play=True)
    return game


def followed(game):
    return press(with_a_first_line(game), "move", line_of(game)[0])


def undone(game):
    return press(with_a_first_line(press(game, "move", to_a_cell(game))), "undo")


def redone(game):
    return press(undone(game), "redo")


def reversible(game):
    game = press(game, "move", move := to_a_cell(game))
    settle_step(game.step, auto_play=True, polish=Polish.QUICK)
    CachedVerdict.objects.all().delete()
    press(game, "move", move.replace(">a", ">b"))
    return game


def to_a_cell(game):
    return f"{game.position.columns[0][-1]}>a"


@pytest.mark.parametrize(
    "source", [with_a_first_line, from_the_cache, followed, undone, redone, reversible]
)
def test_a_line_that_is_not_shortened_gives_green_now_and_its_count_later(game, settled, source):
    game = source(game)
    light, first = light_now(game), line_of(game)
    assert (light.state, light.moves_to_win, light.count_is_coming) == ("green", 0, True)
    assert 0 < settled(game).light.moves_to_win < len(first)


@pytest.mark.parametrize("is_saved", [True, False])
def test_one_job_brings_green_with_its_count(game, jobs, run_jobs, is_saved):
    def read():
        if is_saved:
            return light_now(game)
        return advise_on_opening(DEAL, game.player.preferences).light

    assert read().state == "checking"
    assert run_jobs(Queue.LIGHT) == 1
    assert 0 < read().moves_to_win < len(solver.solve(deal(DEAL)).line)
    assert (read().more_to_come, jobs.queued()) == (False, [])


def test_switching_auto_play_is_answered_at_once_with_a_shortened_count(game, settled):
    settled(game)
    change_preferences(game.player, auto_play=False)
    first = solver.solve(game.position, auto_play=False).line
    assert 52 < settled(game).light.moves_to_win < len(first)


def test_neither_a_hint_nor_a_better_line_found_elsewhere_changes_a_count(game, jobs, settled):
    count = settled(game).light.moves_to_win
    best = settle_position(game.position, auto_play=True, polish=Polish.BEST)
    assert len(best.line) < count
    keep(reloaded(game).step, best, auto_play=True)

    advice = advise(press(game, "hint"))

    assert advice.light.moves_to_win == advice.hint.moves_to_win == count
    assert jobs.queued() == []


def test_a_first_move_along_the_line_of_an_unsaved_game_counts_down(settled):
    line = settle_position(deal(DEAL), auto_play=True, polish=Polish.BEST).line
    game = press(start_game(new_player(), DEAL), "move", line[0])
    assert cache.recall(game.position, auto_play=True) is None
    assert settled(game).light.moves_to_win == len(line) - 1


def test_without_a_solver_green_stays_and_a_hint_waits_for_the_count(game, jobs, settled):
    jobs.reachable = False
    advice = advise(press(with_a_first_line(game), "hint"))
    assert (advice.light.state, advice.light.moves_to_win) == ("green", 0)
    assert (advice.light.is_held_up, advice.hint.kind, reloaded(game).hints) == (True, "waiting", 0)

    jobs.reachable = True
    assert settled(game).hint.moves_to_win == light_now(game).moves_to_win > 0


def test_on_a_busy_server_counts_are_close_to_the_best_efforts():
    seen = list(watch(script_for(0), auto_play=True, is_busy=True))
    assert len(seen) > 40
    assert {len(sighting.counts) for sighting in seen} == {1}
    # The best effort is slow, so only a sample is held to it.
    assert max(map(abs, excesses(seen[::6], auto_play=True))) <= TOLERANCE


def test_a_move_made_out_of_turn_counts_down_without_a_search(game, settled, monkeypatch):
    count = settled(game).light.moves_to_win
    line, position = line_of(game), game.position

    def is_as_good(move):
        after = play(position, move, auto_play=True).position
        return len(salvage(line, position, after, auto_play=True) or line) < count

    move = next(move for move in line[1:] if not refusal(position, move) and is_as_good(move))
    for search in ("solve", "shorten", "win_within"):
        monkeypatch.delattr(solver, search)
    assert settled(press(game, "move", move)).light.moves_to_win == count - 1
