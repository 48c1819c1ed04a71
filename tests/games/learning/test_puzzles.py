from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.engine import Move, legal_moves, play, solver
from games.engine.rules import wins
from games.engine.verdicts import Verdict
from games.learning import jobs as learning_jobs
from games.learning.answers import CHANGES_NOTHING
from games.models import Puzzle
from games.play import start_game
from tests.support.playing import make_moves, new_player, press
from tests.support.positions import board
from tests.support.studied_games import (
    LOSES_617,
    LOSES_TIGHT_SPOT,
    SAVES_TIGHT_SPOT,
    TIGHT_SPOT,
    leave,
    left_game,
    play_as,
)

pytestmark = pytest.mark.django_db
SLIDES = ("KS>d", "KC>d", "2S>d")


@pytest.fixture
def player(client):
    player = new_player()
    play_as(client, player)
    return player


@pytest.fixture
def look_for_puzzles(client, run_jobs):
    def look():
        client.get(reverse("puzzles"))
        run_jobs()
        return list(Puzzle.objects.all())

    return look


@pytest.fixture
def puzzle(player, look_for_puzzles):
    left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT, player)
    [puzzle] = look_for_puzzles()
    return puzzle


def answer(client, puzzle, move):
    return client.post(reverse("puzzle_answer", args=[puzzle.id]), {"move": move}, follow=True)


def count_in_menu(client):
    return client.get(reverse("puzzle_count")).context["due"]


def test_every_saving_move_is_accepted_and_every_losing_move_rejected(client, puzzle):
    assert puzzle.position == TIGHT_SPOT
    accepted = set()
    for move in legal_moves(TIGHT_SPOT):
        if str(move) in SLIDES:
            continue
        verdict = solver.solve(play(TIGHT_SPOT, move, auto_play=True).position).verdict
        page = answer(client, puzzle, str(move))
        judgement = page.context["judgement"]
        assert judgement.is_right == (verdict == Verdict.WINNABLE)
        assert ("That keeps it alive" if judgement.is_right else "That loses the game") in page.text
        assert judgement.reason in page.text
        assert wins(TIGHT_SPOT, judgement.way, auto_play=True)
        accepted |= {str(move)} if judgement.is_right else set()
    assert accepted == SAVES_TIGHT_SPOT


@pytest.mark.parametrize(
    ("position", "slide"),
    [*((TIGHT_SPOT, slide) for slide in SLIDES), (board("KS QH", "QS KH"), "KS>3")],
)
def test_a_move_that_changes_nothing_is_neither_an_answer_nor_a_miss(
    client, puzzle, position, slide
):
    if position != TIGHT_SPOT:
        outlooks = {"KH>a": ["winnable", "QS>h"]}
        Puzzle.objects.update(board=str(position), auto_play=False, outlooks=outlooks)
    as_it_was = Puzzle.objects.values().get()
    page = answer(client, puzzle, slide)
    assert page.redirect_chain == [(reverse("puzzle", args=[puzzle.id]), 302)]
    assert [str(message) for message in page.context["messages"]] == [str(CHANGES_NOTHING)]
    assert Puzzle.objects.values().get() == as_it_was


def test_a_stored_answer_that_changes_nothing_still_opens(client, puzzle):
    Puzzle.objects.update(last_answer="KS>d", solved_at=timezone.now())
    page = client.get(reverse("puzzle_answer", args=[puzzle.id]))
    assert "is safe, though only because it changes nothing" in page.text


def test_the_question_does_not_hold_the_answer(client, puzzle):
    page = client.get(reverse("puzzles"))
    assert page.context["puzzle"] == puzzle
    assert not any(move in page.text.replace("&gt;", ">") for move in SAVES_TIGHT_SPOT)
    unanswered = client.get(reverse("puzzle_answer", args=[puzzle.id]))
    assert unanswered.url == reverse("puzzle", args=[puzzle.id])


def test_a_solved_puzzle_leaves_the_queue(client, puzzle):
    assert count_in_menu(client) == 1
    answer(client, puzzle, "3S>8")
    assert count_in_menu(client) == 0
    assert "You have solved 1." in client.get(reverse("puzzles")).text


def test_a_missed_puzzle_comes_back_later_each_time(client, puzzle):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for rest in (timedelta(minutes=10), timedelta(days=1), *[timedelta(days=3)] * 2):
            answer(client, puzzle, LOSES_TIGHT_SPOT)
            answer(client, puzzle, "3S>8")  # Copying the explanation does not solve it.
            assert "1 that you missed will come back." in client.get(reverse("puzzles")).text
            clock.shift(rest - timedelta(seconds=1))
            assert count_in_menu(client) == 0
            clock.shift(timedelta(seconds=1))
            assert count_in_menu(client) == 1


@pytest.mark.parametrize(
    ("left", "words"),
    [
        (timedelta(seconds=1), "1 minute"),
        (timedelta(minutes=9, seconds=59), "10 minutes"),
        (timedelta(minutes=59, seconds=59), "1 hour"),
        (timedelta(days=3, seconds=-1), "3 days"),
    ],
)
def test_the_wait_for_a_missed_puzzle_is_rounded_up(client, puzzle, left, words):
    with time_machine.travel(timezone.now(), tick=False):
        Puzzle.objects.update(due_at=timezone.now() + left)
        assert f"The next puzzle is due in {words}." in client.get(reverse("puzzles")).text


def test_undone_mistakes_count_and_a_position_is_asked_only_once(
    player, look_for_puzzles, monkeypatch
):
    monkeypatch.setattr(learning_jobs, "TURN_SECONDS", 0)
    for _ in range(2):
        game = make_moves(start_game(player, TIGHT_SPOT), LOSES_TIGHT_SPOT)
        press(game, "undo")
        make_moves(game, "7H>d")
        leave(press(game, "undo"))
    [puzzle] = look_for_puzzles()
    assert puzzle.due_at
    assert not learning_jobs.games_awaiting_puzzles(player.id)


def test_no_puzzle_where_most_moves_survive(player, look_for_puzzles):
    left_game(617, LOSES_617, player)
    assert look_for_puzzles() == []


def test_no_puzzle_where_a_move_is_unknown(player, look_for_puzzles, beyond_the_search):
    beyond_the_search.add(play(TIGHT_SPOT, Move.parse("7H>d"), auto_play=True).position.key)
    left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT, player)
    assert look_for_puzzles() == []


def test_no_puzzle_from_a_game_in_progress(player, look_for_puzzles):
    make_moves(start_game(player, TIGHT_SPOT), LOSES_TIGHT_SPOT)
    assert look_for_puzzles() == []


def test_skipping_brings_the_next_puzzle(client, puzzle):
    second = Puzzle.objects.get()
    second.id, second.key = None, "another"
    second.save()
    page = client.post(reverse("puzzle_skip", args=[puzzle.id]), follow=True)
    assert page.context["puzzle"] == second


@pytest.mark.parametrize(
    ("move", "message"),
    [("", "not a move"), ("\0>\0", "not a move"), ("QX>1", "not a move"), ("KS>1", "not fit")],
)
def test_a_bad_answer_is_explained_and_is_no_miss(client, puzzle, move, message):
    assert message in answer(client, puzzle, move).text
    assert count_in_menu(client) == 1


def test_puzzles_are_private(puzzle):
    stranger = play_as(Client(), new_player())
    for visitor in (stranger, Client()):
        assert "None yet" in visitor.get(reverse("puzzles")).text
        assert answer(visitor, puzzle, "3S>8").status_code == 404
        for puzzle_id in (puzzle.id, 10**30):
            assert visitor.get(reverse("puzzle", args=[puzzle_id])).status_code == 404


def test_the_page_shows_progress_until_a_puzzle_is_ready(client, player, run_jobs):
    left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT, player)
    assert "1 to go" in client.get(reverse("puzzles")).text
    assert "1 to go" in client.get(reverse("puzzles"), headers={"HX-Request": "true"}).text
    run_jobs()
    assert client.get(reverse("puzzles"), headers={"HX-Request": "true"})["HX-Refresh"] == "true"
