"""Work on many games, or on a long one, is done in pieces whose size does not grow."""

import json

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from games.learning import jobs as learning_jobs
from games.learning import reviewing
from games.light import settle_game, settling
from games.models import Result, Review, ReviewedStep, Step
from games.play import start_game
from games.players import exported_games
from games.players.export import export_json
from games.progress import jobs as progress_jobs
from tests.support.packing import packed
from tests.support.playing import make_moves, new_player, press
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.studied_games import TIGHT_SPOT, leave, left_game
from tests.support.winning import begin

pytestmark = pytest.mark.django_db


def exported(player):
    with CaptureQueriesContext(connection) as queries:
        text = "".join(export_json(player))
    return json.loads(text)["games"], len(queries)


def test_the_export_makes_no_query_for_each_game(monkeypatch):
    player, counts = new_player(), []
    for first in (1, 11):
        games = [begin(player, number) for number in range(first, first + 5)]
        packed(games[0])
        exported(player)  # The first also stores the dailies.
        counts.append(exported(player)[1])
    assert counts[0] == counts[1]

    at_once, _ = exported(player)
    assert [len(game["log"]) for game in at_once] == [1] * 10
    monkeypatch.setattr(exported_games, "EVENTS_AT_A_TIME", 3)
    in_batches, queries = exported(player)
    assert in_batches == at_once
    assert queries > counts[0]


def test_a_win_is_settled_in_turns(jobs, monkeypatch):
    monkeypatch.setattr(progress_jobs, "TURN_SECONDS", 0)
    game = start_game(new_player(), 4)
    for cell in "abc":
        game = press(make_moves(game, f"8S>{cell}"), "undo")
    make_moves(game, DEAL_4_WIN)
    jobs.reset()

    progress_jobs.complete_result(str(game.id))
    assert game.steps.filter(verdict="", on_line=False).count() == 2
    assert Result.objects.get().awaits_solver
    jobs.run()
    assert Result.objects.values_list("awaits_solver", "steady_light").get() == (False, True)


def test_a_turn_stores_only_so_many_verdicts(monkeypatch):
    monkeypatch.setattr(settling, "VERDICTS_IN_A_TURN", 10)
    game = make_moves(start_game(new_player(light=False), 4), DEAL_4_WIN)
    unsettled = game.steps.filter(verdict="")
    assert not settle_game(game, lambda: False)
    assert unsettled.count() == len(DEAL_4_WIN) - 10
    assert settle_game(game)
    assert not unsettled.exists()


def reviewed(game, run_jobs):
    Review.objects.get_or_create(game=game)
    learning_jobs.work_on_review(str(game.id))
    run_jobs()
    review = Review.objects.get(game=game, is_ready=True)
    return [review.outlooks[key] for key in sorted(review.outlooks, key=int)]


def test_a_turn_of_a_review_loads_and_stores_only_its_own_steps(monkeypatch):
    monkeypatch.setattr(reviewing, "STEPS_IN_A_TURN", 2)
    monkeypatch.setattr(learning_jobs, "TURN_SECONDS", 600)
    review, loaded = Review.objects.create(game=left_game(1, DEAL_1_LOSS)), []
    for _ in range(2):
        learning_jobs.work_on_review(str(review.pk))

    def note(instance, **_):
        loaded.append(instance.depth)

    post_init.connect(note, Step)
    learning_jobs.work_on_review(str(review.pk))
    post_init.disconnect(note, Step)
    assert sorted(loaded) == [3, 4, 5]
    assert (Review.objects.get().outlooks, ReviewedStep.objects.count()) == ({}, 6)


def branching_game():
    game = press(make_moves(start_game(new_player(), TIGHT_SPOT), "TH>d"), "undo")
    return leave(make_moves(press(make_moves(game, "3S>8 7S>d"), "restart"), "TD>d"))


def test_a_review_is_the_same_however_it_is_cut_into_turns(run_jobs, monkeypatch):
    reviewed(branching_game(), run_jobs)  # So that both find the same in the cache.
    at_once = reviewed(branching_game(), run_jobs)
    monkeypatch.setattr(reviewing, "STEPS_IN_A_TURN", 1)
    assert reviewed(branching_game(), run_jobs) == at_once
    assert not ReviewedStep.objects.exists()


def test_a_review_that_an_earlier_release_began_is_carried_on(run_jobs):
    game, begun = branching_game(), ["lost", "", True, 12345, False]
    Review.objects.create(game=game, outlooks={game.step_at(0).id: begun}, steps_done=1)
    assert reviewed(game, run_jobs) == [begun] * 5


@pytest.mark.parametrize("done", [1, 5])
def test_a_review_that_holds_other_steps_outlooks_starts_over(run_jobs, done):
    game = branching_game()
    review = Review.objects.create(game=game, steps_done=done)
    review.so_far.create(step_id=0, outlook=["lost", "", True, 0, False])
    assert [verdict for verdict, *_ in reviewed(game, run_jobs)][:2] == ["winnable", "lost"]


def test_a_turn_that_runs_twice_counts_once():
    review = Review.objects.create(game=branching_game())
    for _ in range(2):
        reviewing.advance_review(Review.objects.get(), lambda: True)
    reviewing.advance_review(review, lambda: True)
    assert (Review.objects.get().steps_done, ReviewedStep.objects.count()) == (2, 2)
