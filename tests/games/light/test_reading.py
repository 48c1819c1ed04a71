"""The light, with the real solver run by hand in place of workers."""

import pytest

from core.jobs import Queue
from games.engine import legal_moves, solver
from games.engine.moves import format_line
from games.engine.verdicts import Solution, Verdict
from games.light import finding_on, settle_game
from games.light import jobs as light_jobs
from games.models import CachedVerdict
from games.play import Refused, advise, advise_on_opening, change_preferences, start_game
from tests.support.playing import make_moves, new_player, press, reloaded, settled_advice
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN, NEEDS_AUTO_PLAY_OFF

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return start_game(new_player(), 1)


@pytest.fixture
def settled(run_jobs):
    return lambda game: settled_advice(game, run_jobs).light


def light_now(game):
    return advise(reloaded(game)).light


def line_of(game):
    return finding_on(reloaded(game).step, auto_play=game.player.preferences.auto_play).line


def test_a_lost_deal_is_proved_lost_and_offers_no_rewind(settled):
    light = settled(start_game(new_player(), 11982))
    assert (light.state, light.rewind_moves) == ("red", 0)
    assert light.positions_searched > 10_000


def test_following_the_line_and_undoing_need_no_job(game, jobs, settled):
    count = settled(game).moves_to_win
    for made, move in enumerate(line_of(game)[:10], 1):
        assert light_now(press(game, "move", move)).moves_to_win == count - made
    assert light_now(press(game, "undo")).moves_to_win == count - 9
    assert jobs.queued() == []


def test_the_count_falls_onto_an_undone_step_that_knew_only_a_longer_line(game, settled):
    count = settled(game).moves_to_win
    first, *rest = line_of(game)
    step = press(game, "move", first).step
    detour = f"{first.card}>d {first.card}>{first.place}"
    game.steps.filter(id=step.id).update(line=f"{detour} {format_line(rest)}")
    press(game, "undo")
    assert light_now(press(game, "move", first)).moves_to_win == count - 1


def test_a_reversible_move_adds_one_at_most(game, settled):
    press(game, "move", "6S>a")
    count = settled(game).moves_to_win
    assert light_now(press(game, "move", "6S>b")).moves_to_win in (count, count + 1)
    assert settled(game).moves_to_win <= count + 1


def test_another_player_gets_a_known_position_at_once_whatever_the_cell(game, jobs, settled):
    count = settled(press(game, "move", "TC>a")).moves_to_win
    other = press(start_game(new_player(), 1), "move", "TC>d")
    assert light_now(other).moves_to_win == count
    assert jobs.queued() == []
    assert make_moves(other, line_of(other)).is_won


def test_losing_the_cache_loses_nothing(game, jobs, settled):
    before = settled(game)
    CachedVerdict.objects.all().delete()
    assert (light_now(game), jobs.queued()) == (before, [])


def test_jobs_for_positions_already_left_do_not_search(game, run_jobs):
    for move in DEAL_1_LOSS[:3]:
        light_now(press(game, "move", move))
    assert run_jobs() == 3
    assert [bool(step.verdict) for step in game.steps.order_by("depth")] == [False] * 3 + [True]


@pytest.mark.parametrize("waits_for_the_light", [True, False])
def test_rewind_returns_to_the_latest_winnable_position(game, settled, waits_for_the_light):
    held = DEAL_1_LOSS[-1].card
    for move in DEAL_1_LOSS:
        game = press(game, "move", move)
        if waits_for_the_light:
            assert settled(game).state == ("red" if move.card == held else "green")
    onward = next(move for move in legal_moves(game.position) if move.card != held)
    light = settled(press(game, "move", onward))
    assert (light.state, light.rewind_moves) == ("red", 2)
    game = press(game, "rewind")
    assert (game.moves, game.undos) == (len(DEAL_1_LOSS) - 1, 2)
    assert light_now(game).state == "green"
    with pytest.raises(Refused, match="red or amber"):
        press(game, "rewind")


def test_the_light_says_when_no_solver_answers_and_recovers(game, jobs, settled):
    jobs.reachable = False
    assert light_now(game).state == "unavailable"
    assert press(game, "move", "6S>a").moves == 1
    jobs.reachable = True
    assert settled(game).state == "green"


def test_a_lost_job_is_asked_for_again_but_not_at_every_poll(game, jobs, time_machine):
    time_machine.move_to("2026-06-01 12:00Z", tick=False)
    light_now(game)
    light_now(game)
    assert len(jobs.queued()) == 1
    time_machine.shift(4)
    light_now(game)
    assert len(jobs.queued()) == 2


def test_amber_starts_one_deeper_search(game, jobs, run_jobs, settled, monkeypatch):
    solve = solver.solve

    def with_no_ordinary_budget(position, *, deep=False, **options):
        return solve(position, **options) if deep else Solution(Verdict.UNKNOWN, (), True, 1)

    monkeypatch.setattr(solver, "solve", with_no_ordinary_budget)
    light_now(game)
    run_jobs()
    assert [light_now(game).state, light_now(game).state] == ["amber", "amber"]
    assert [function for function, _ in jobs.queued(Queue.SLOW)] == [light_jobs.improve_step]
    assert advise(press(game, "hint")).hint.kind == "no_line"
    assert settled(game).state == "green"
    assert (advise(reloaded(game)).hint, reloaded(game).hints) == (None, 0)


def test_the_line_plays_under_the_players_setting(game, settled):
    with_auto_play = settled(game).moves_to_win
    change_preferences(game.player, auto_play=False)
    assert settled(game).moves_to_win >= max(52, with_auto_play)
    assert make_moves(game, line_of(game)).is_won


def test_a_position_that_needs_auto_play_off_is_green_and_says_so(run_jobs):
    game = press(start_game(new_player(), NEEDS_AUTO_PLAY_OFF), "hint")
    advice = settled_advice(game, run_jobs)
    assert (advice.light.state, advice.light.needs_auto_play_off) == ("green", True)
    assert (advice.hint.kind, reloaded(game).hints) == ("switch_auto_play", 0)
    change_preferences(game.player, auto_play=False)
    assert not light_now(game).needs_auto_play_off
    assert make_moves(game, line_of(game)).is_won


def test_a_deal_that_is_only_looked_at_has_a_light(run_jobs):
    preferences = new_player().preferences
    assert advise_on_opening(617, preferences).light.state == "checking"
    run_jobs()
    assert advise_on_opening(617, preferences).light.state == "green"
    assert light_now(start_game(new_player(), 617)).state == "green"


def test_settling_a_game_covers_its_undone_branches(game):
    make_moves(game, DEAL_1_LOSS)
    settle_game(press(game, "restart"))
    verdicts = [step.verdict for step in game.steps.order_by("id")]
    assert verdicts == ["winnable"] * len(DEAL_1_LOSS) + ["lost"]


def test_settling_a_straight_win_searches_nothing():
    game = make_moves(start_game(new_player(light=False), 4), DEAL_4_WIN)
    settle_game(game)
    assert {step.verdict for step in game.steps.all()} == {"winnable"}
    assert not CachedVerdict.objects.exists()
