"""No score can be had without the moves, whatever is posted."""

from copy import deepcopy
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from games.daily.deals import deal_of
from games.models import Game, Progress, Result
from tests.support.clock import at
from tests.support.playing import make_moves, press, reloaded
from tests.support.racing import at_once
from tests.support.winning import first_move, play_to_win, winning_line

pytestmark = pytest.mark.both_ways

FIGURES = {"score": 1200, "stars": 3, "seconds": 1, "moves": 1, "undos": 0, "hints": 0}
CLAIMS = FIGURES | {"won": "true", "status": "won", "in_the_dark": "true", "milliseconds": 0}


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    return time_machine


@pytest.fixture
def daily(db, client, clock):
    client.post("/daily/2026-05-10/start/")
    return Game.objects.get()


def command(game, **more):
    return {"request_id": uuid4().hex, "version": reloaded(game).version, **more}


def all_but_the_last_move(game):
    *moves, last = winning_line(game.deal_number)
    return make_moves(game, moves), str(last)


def another_tab(client):
    tab = Client()
    tab.cookies = deepcopy(client.cookies)
    return tab


def assert_one_win():
    progress = Progress.objects.get()
    assert (progress.played, progress.won, progress.win_streak, progress.daily_streak) == (1,) * 4
    assert progress.stars == Result.objects.get().stars


def test_posted_figures_win_nothing(client, daily):
    for action in ("finish", "move", "clock"):
        client.post(reverse(action, args=[daily.pk]), command(daily, signal="here", **CLAIMS))
    assert reloaded(daily).is_playing
    assert not Result.objects.exists()


def test_figures_posted_with_the_winning_move_are_ignored(client, daily, clock):
    game, last = all_but_the_last_move(daily)
    clock.shift(timedelta(seconds=25))
    client.post(reverse("move", args=[game.pk]), command(game, move=last, **CLAIMS))
    result = Result.objects.get()
    assert (result.moves, result.seconds, result.in_the_dark) == (game.moves + 1, 25, False)
    assert result.score <= 1100 - 2 * result.moves - 5


def test_repeating_the_winning_request_wins_once(client, daily):
    game, last = all_but_the_last_move(daily)
    url, winning = reverse("move", args=[game.pk]), command(game, move=last)
    replies = [client.post(url, winning) for _ in range(3)]
    assert all("data-won" in reply.text for reply in replies)
    client.post(url, winning | {"request_id": "another"})
    client.post(reverse("undo", args=[game.pk]), command(game))
    client.post(url, command(game, move=last))
    assert_one_win()


def test_winning_from_several_tabs_at_once_wins_once(transactional_db, client, daily):
    game, last = all_but_the_last_move(daily)
    url = reverse("move", args=[game.pk])
    posts = [(another_tab(client), command(game, move=last)) for _ in range(3)]
    replies = at_once(*[lambda tab=tab, data=data: tab.post(url, data) for tab, data in posts])
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409]
    assert_one_win()


def test_start_in_several_tabs_at_once_gives_one_game(transactional_db, client, clock):
    client.get("/daily/")
    tabs = [another_tab(client) for _ in range(3)]
    replies = at_once(*[lambda tab=tab: tab.post("/daily/2026-05-10/start/") for tab in tabs])
    assert {reply.url for reply in replies} == {f"/games/{Game.objects.get().pk}/"}


def test_no_way_of_reopening_the_daily_gives_a_fresh_clock(client, daily, clock):
    game = press(make_moves(daily, [first_move(daily.deal_number)]), "undo")
    by_number = command(game, version=0, deal=game.deal_number, move=first_move(game.deal_number))
    ways = [
        lambda: client.get("/daily/", follow=True),
        lambda: client.post("/daily/2026-05-10/start/", follow=True),
        lambda: client.get(f"/deal/{game.deal_number}/", follow=True),
        lambda: client.get("/daily/2026-05-10/practice/", follow=True),
        lambda: client.post(reverse("play_again", args=[game.pk])),
        lambda: client.post(reverse("move", args=[uuid4()]), by_number),
    ]
    for reopen in ways:
        clock.shift(timedelta(seconds=4))
        reopen()
    assert list(Game.objects.all()) == [game]
    result = play_to_win(reloaded(game)).result
    assert (result.seconds, result.undos) == (24, 1)


def test_the_daily_cannot_be_tried_by_its_number_before_start(db, client, clock):
    client.cookies["zone"] = "Europe/London"
    number = deal_of(at("2026-05-10 12:00").date())
    client.post(reverse("hint", args=[uuid4()]), {"request_id": "a", "version": 0, "deal": number})
    assert not Game.objects.exists()
