import re
from datetime import timedelta
from itertools import pairwise

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from core.jobs import Queue
from games.deals import record_line
from games.engine import Move, Position, deal, play, replay, solver
from games.engine.moves import format_line, parse_line
from games.engine.rules import can_finish, wins
from games.engine.verdicts import Polish, Verdict
from games.learning import jobs as learning_jobs
from games.models import Deal, Review
from games.play import change_preferences, start_game
from tests.support.playing import make_moves, new_player, press, reloaded, settled_advice
from tests.support.positions import DEAL_4_WIN
from tests.support.studied_games import (
    LOSES_617,
    LOSES_TIGHT_SPOT,
    SAVES_TIGHT_SPOT,
    TIGHT_SPOT,
    leave,
    left_game,
    open_review,
    play_as,
)

pytestmark = pytest.mark.django_db
NEARLY_WON = replay(deal(4), DEAL_4_WIN[:-2], auto_play=True)


@pytest.fixture
def review(client, run_jobs):
    def finished_review(game):
        open_review(client, game)
        run_jobs(Queue.SLOW)
        return client.get(reverse("review", args=[game.id]))

    return finished_review


def line_at(client, url):
    frames = client.get(url).json()["frames"]
    return Position.parse(frames[0]["board"]), [Move.parse(each["move"]) for each in frames[:-1]]


def captions(page):
    return [frame["caption"] for frame in page.context["story"].frames]


def lights(page):
    return [frame["light"] for frame in page.context["story"].frames]


def test_names_exactly_the_losing_move_and_one_that_saves_the_game(review, client):
    game = left_game(617, f"{LOSES_617} JC>3")
    page = review(game)

    [moment] = page.context["story"].losing
    assert (moment.number, moment.played) == (5, "6♣ to a free cell")
    assert lights(page) == ["green"] * 5 + ["red"] * 2
    assert "Move 5: 6♣ to a free cell" in page.text
    position, line = line_at(client, reverse("review_line", args=[game.id, moment.step_id]))
    assert position == replay(deal(617), parse_line(LOSES_617)[:4], auto_play=True)
    assert moment.instead.startswith(line[0].card.label)
    assert wins(position, line, auto_play=True)


def test_branches_that_were_taken_back_are_part_of_the_story(review, run_jobs):
    game = make_moves(start_game(new_player(), TIGHT_SPOT), LOSES_TIGHT_SPOT)
    settled_advice(game, run_jobs)
    for action in ("rewind", "redo", "undo"):
        press(game, action)
    make_moves(game, "7H>d")
    for action in ("restart", "undo", "restart"):  # The first is taken back, and is no part of it.
        press(game, action)
    page = review(leave(make_moves(game, "3S>8")))

    assert captions(page) == [
        "Move 1: 10♥ to a free cell",
        "Rewind: 1 move taken back",
        "Move 1: 10♥ to a free cell",
        "Undo: 1 move taken back",
        "Move 1: 7♥ to a free cell",
        "Restart: 1 move taken back",
        "Move 1: 3♠ onto the 4♦",
        "The game was left here",
    ]
    losing = page.context["story"].losing
    assert [(each.frame, each.was_kept) for each in losing] == [(0, False), (4, False)]
    assert {each.instead[:2] for each in losing} <= {"3♠", "10"}
    assert lights(page) == ["green", "red"] * 3 + ["green"] * 2


def test_unknown_verdicts_are_shown_as_unknown_and_blame_no_move(review, beyond_the_search):
    after = play(TIGHT_SPOT, Move.parse(LOSES_TIGHT_SPOT), auto_play=True).position
    beyond_the_search.add(after.key)
    page = review(left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT))

    assert lights(page) == ["green", "amber"]
    assert page.context["story"].frames[1]["outlook"] == "Unknown"
    assert page.context["story"].losing == []
    assert "Some positions are unknown" in page.text
    assert "could be won after every move" not in page.text


def test_a_position_too_hard_to_search_is_winnable_if_the_game_went_on_to_one(
    review, beyond_the_search
):
    beyond_the_search.add(TIGHT_SPOT.key)
    assert lights(review(left_game(TIGHT_SPOT, sorted(SAVES_TIGHT_SPOT)[0]))) == ["green"] * 2


def test_a_deal_that_cannot_be_won_blames_no_move(review):
    page = review(left_game(11982, f"{deal(11982).columns[0][-1]}>a"))
    assert lights(page) == ["red", "red"]
    assert "could not be won from the start" in page.text
    assert "shortest known" not in page.text


def test_a_hundred_move_win_shows_its_counts_and_the_shortest_known_line(review, client, jobs):
    dithering = parse_line("8S>a 8S>b " * 31 + "8S>c")
    game = make_moves(start_game(new_player(), 4), [*dithering, *DEAL_4_WIN])
    jobs.reset()
    page = review(game)

    assert jobs.queued(Queue.LIGHT) == []
    assert captions(page)[-1] == "Won in 100 moves"
    counts = [bar.moves_to_win for bar in page.context["story"].bars]
    assert counts[-1] == 0
    assert all(later + 1 - now >= 0 for now, later in pairwise(counts))
    position, line = line_at(client, reverse("review_shortest", args=[game.id]))
    assert wins(position, line, auto_play=True)
    assert position == deal(4)
    assert len(line) == page.context["shortest"] <= len(DEAL_4_WIN)
    assert "optimal" not in page.text.lower()


def test_the_most_wasteful_move_is_named(review):
    # Two moves win from here, and after parking the Queen it takes three more.
    page = review(left_game(NEARLY_WON, "QC>c QC>6 JH>6"))
    [moment] = page.context["story"].wasteful
    assert (moment.number, moment.played, moment.waste) == (1, "Q♣ to a free cell", 2)


def test_a_game_ended_by_finish_under_changing_settings(review):
    game = make_moves(start_game(new_player(), NEARLY_WON), DEAL_4_WIN[-2:-1])
    change_preferences(game.player, auto_play=False)
    game = make_moves(game, DEAL_4_WIN[-1:])
    while not can_finish(game.position):
        game = make_moves(game, solver.solve(game.position, auto_play=False).line[:1])
    page = review(press(game, "finish"))

    assert captions(page)[-2] == "Finish: the rest go home"
    assert "leaves out the cards that Finish sent home" in page.text
    assert set(lights(page)) == {"green"}
    assert Position.parse(page.context["story"].frames[-1]["board"]).is_won


def test_a_game_left_before_any_move_has_a_review(review):
    game = press(start_game(new_player(), NEARLY_WON), "hint")
    assert captions(review(leave(game))) == ["The game was left here"]


def test_progress_is_visible_and_work_goes_in_turns(client, jobs, monkeypatch):
    monkeypatch.setattr(learning_jobs, "TURN_SECONDS", 0)
    game = left_game(NEARLY_WON, "QC>c QC>6")
    jobs.reset()
    progress = reverse("review_progress", args=[game.id])
    assert "0 of 3 positions" in open_review(client, game).text
    client.get(progress)
    assert len(jobs.queued()) == 1

    learning_jobs.work_on_review(str(game.id))
    assert "1 of 3 positions" in client.get(progress).text
    jobs.run()
    assert client.get(progress)["HX-Refresh"] == "true"


def test_a_review_survives_an_unreachable_queue_and_a_lost_job(client, jobs):
    game = left_game(NEARLY_WON, "QC>c")
    progress = reverse("review_progress", args=[game.id])
    jobs.reachable = False
    assert "cannot be reached" in client.get(progress).text
    jobs.reset()
    assert "cannot be reached" not in client.get(progress).text
    jobs.reset()
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        client.get(progress)
    jobs.run()
    assert Review.objects.get(game=game).is_ready


def test_a_game_in_progress_has_no_review_and_is_nobody_elses_business(client, jobs):
    game = make_moves(start_game(new_player(), TIGHT_SPOT), LOSES_TIGHT_SPOT)
    play_as(client, game.player)
    for name in ("review", "review_progress", "review_shortest"):
        assert client.get(reverse(name, args=[game.id])).status_code == 403
        assert Client().get(reverse(name, args=[game.id])).status_code == 404
    assert not Review.objects.exists()


def test_lines_are_given_only_for_the_games_own_winnable_steps(review, client):
    game, other = (left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT) for _ in range(2))
    review(game)
    assert solver.solve(reloaded(game).position).verdict == Verdict.LOST
    for step_id in (game.step.id, other.steps.earliest("id").id, 10**30):
        assert client.get(reverse("review_line", args=[game.id, step_id])).status_code == 404


def test_a_hint_does_not_spare_the_search_for_the_shortest_line(review, run_jobs):
    game = press(start_game(new_player(), 178), "hint")
    hint = settled_advice(game, run_jobs).hint
    best = len(solver.solve(deal(178), polish=Polish.BEST).line)
    assert hint.moves_to_win > best

    assert review(leave(make_moves(game, [hint.move]))).context["shortest"] == best


def counts(page):
    return [bar.moves_to_win for bar in page.context["story"].bars]


def check_one_measure(client, page, *, auto_play):
    """The first frame, the chart, the sentence and both ways to the line give one figure."""
    game, shortest = page.context["game"], page.context["shortest"]
    assert page.context["story"].frames[0]["outlook"] == f"Winnable in {shortest} moves"
    assert counts(page)[0] == shortest
    assert f"shortest known win takes <strong>{shortest} moves" in page.text
    for url in (
        reverse("review_shortest", args=[game.id]),
        reverse("review_line", args=[game.id, game.steps.earliest("id").id]),
    ):
        position, line = line_at(client, url)
        assert len(line) == shortest
        assert wins(position, line, auto_play=auto_play)


@pytest.mark.parametrize("settings", ["off off off", "off on off", "on on off"])
def test_the_figures_are_of_one_measure_whatever_the_settings(review, client, settings):
    switches = [word == "on" for word in settings.split()]
    game = start_game(new_player(auto_play=switches[0]), 4)
    for auto_play, move in zip(switches, ["8S>a", "8S>b", "8S>c"], strict=True):
        change_preferences(game.player, auto_play=auto_play)
        game = make_moves(reloaded(game), move)
    page = review(leave(game))

    is_on = sum(switches) >= 2
    check_one_measure(client, page, auto_play=is_on)
    assert ("With auto-play off, the shortest" in page.text) != is_on
    assert f"counted with auto-play {'on' if is_on else 'off'}" in page.text
    assert ("Auto-play was switched" in page.text) == (len(set(switches)) == 2)
    assert (f"Par is {page.context['facts'].par}." in page.text) == is_on


@pytest.mark.parametrize("auto_play", [True, False])
def test_a_stored_review_follows_a_shorter_line_of_its_deal(client, auto_play):
    best = DEAL_4_WIN
    game = left_game(4, [best[0]], new_player(auto_play=auto_play))
    detour = parse_line("8S>a 8S>b " * 60)
    stored = {
        step.id: ["winnable", format_line(detour), auto_play, 0, False] for step in game.steps.all()
    }
    Review.objects.create(
        game=game, outlooks=stored, shortest_line=format_line(detour), is_ready=True
    )
    Deal.objects.all().delete()
    record_line(4, best)
    page = open_review(client, game)

    shortest = len(best) if auto_play else sum(move.place != "h" for move in best) + 52
    check_one_measure(client, page, auto_play=auto_play)
    assert counts(page) == [shortest, shortest - 1]


def test_a_position_that_comes_round_again_has_the_same_count(review, client):
    game = left_game(NEARLY_WON, "QC>c QC>6")
    review(game)
    stored = Review.objects.get()
    first, *_, last = stored.outlooks.values()
    last[1] = f"QC>c QC>6 {first[1]}"
    stored.save()
    assert counts(client.get(reverse("review", args=[game.id]))) == [2, 3, 2]


def test_a_count_that_needs_auto_play_off_says_so(review, client):
    game = left_game(NEARLY_WON, "QC>c")
    review(game)
    line = solver.solve(game.position, auto_play=False).line
    stored = Review.objects.get()
    stored.outlooks[str(game.step.id)][1:3] = format_line(line), False
    stored.save()

    words = f"Winnable in {len(line)} moves with auto-play off"
    frames = client.get(reverse("review", args=[game.id])).context["story"].frames
    assert [frame["outlook"] for frame in frames] == ["Winnable in 2 moves", words]
    reply = client.get(reverse("review_line", args=[game.id, game.step.id]))
    assert reply.json()["frames"][0]["outlook"] == words


def test_a_review_speaks_plainly_and_says_what_turning_points_are(review, client):
    game = left_game(617, LOSES_617)
    play_as(client, game.player)
    words = strip_tags(review(game).text)
    assert "Turning points are puzzles made from your own games." in words
    assert "The shortest known win takes" in words
    assert not re.search(r"\blines?\b", words)
