"""What is said where an open daily withholds something, and that it comes true."""

import json
from datetime import date, timedelta
from html import unescape

import pytest
import time_machine
from django.test import Client
from django.urls import reverse

from games.daily.dates import DAY, opens_at
from games.daily.deals import deal_of
from games.daily.secrecy import Withheld, decline_secret_cards, message_for
from games.engine import deal
from games.models import Game, Puzzle
from games.players.export import export_json
from tests.support.clock import at
from tests.support.members import member, record
from tests.support.playing import new_player
from tests.support.studied_games import LOSES_TIGHT_SPOT, TIGHT_SPOT, left_game, play_as
from tests.support.winning import begin_daily, declare_won, play_to_win, win_daily, win_deal

pytestmark = pytest.mark.django_db

ZONE = "Europe/Berlin"
TODAY = date(2026, 6, 10)
YESTERDAY, TOMORROW = TODAY - DAY, TODAY + DAY
CLOSES = "The wait ends when that daily closes for everyone, on {}."
YESTERDAY_CLOSES = CLOSES.format("Wednesday 10 June at 20:00 your time")
TODAY_CLOSES = CLOSES.format("Thursday 11 June at 20:00 your time")
ALL_CLOSE = CLOSES.format("Friday 12 June at 20:00 your time at the latest")
ONCE_PLAYED = (
    "The wait ends once you have finished that daily, "
    "or on Friday 12 June at 20:00 your time at the latest."
)
ONCE_FINISHED = (
    "The wait ends once you have finished the daily, "
    "or when your time for it runs out on Thursday 11 June at 06:00 your time."
)


@pytest.fixture(autouse=True)
def clock():
    """Three dailies are open."""
    with time_machine.travel(at("2026-06-10 11:00")) as traveller:
        yield traveller


def in_berlin(player=None):
    client = play_as(Client(), player) if player else Client()
    client.cookies["zone"] = ZONE
    return client


def read(client, name, *args):
    return unescape(client.get(reverse(name, args=args)).text)


def opens_just_at(clock, text, client, game):
    """Whether the game's moves are withheld until a time in Berlin, and no longer."""
    statuses = []
    for seconds in (-30, 30):
        clock.move_to(at(text, ZONE) + timedelta(seconds=seconds))
        statuses.append(client.get(reverse("review", args=[game.id])).status_code)
    return statuses == [403, 200]


def put_on_the_daily_of(day, game):
    """As if it had been played, long before, on the deal that became that daily."""
    Game.objects.filter(id=game.id).update(
        kind=Game.Kind.ORDINARY, deal_number=deal_of(day), created_at=opens_at(day) - 9 * DAY
    )
    return game


def old_game(day, player=None):
    return put_on_the_daily_of(day, left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT, player))


def test_the_player_of_a_daily_waits_until_it_is_finished_or_their_time_runs_out(clock):
    game = begin_daily(new_player(), ZONE)
    owner = in_berlin(game.player)
    for name in ("review", "position_text", "moves_text", "game_text"):
        assert read(owner, name, game.id).count(ONCE_FINISHED) == 1
    assert json.loads("".join(export_json(game.player)))["games"][0]["withheld"].endswith(
        ONCE_FINISHED
    )
    assert opens_just_at(clock, "2026-06-11 06:00", owner, game)


def test_others_wait_until_the_daily_closes_and_its_player_is_told_so(clock, run_jobs):
    game = play_to_win(begin_daily(new_player(), ZONE))
    owner = in_berlin(game.player)
    read(owner, "review", game.id)
    run_jobs()
    own = read(owner, "review", game.id)
    assert "nobody else can open this review" in own
    assert TODAY_CLOSES in own

    assert TODAY_CLOSES in read(in_berlin(), "review", game.id)
    assert CLOSES.format("Thursday 11 June at 18:00 UTC") in read(Client(), "review", game.id)
    assert opens_just_at(clock, "2026-06-11 20:00", in_berlin(), game)
    assert "The wait ends" not in read(owner, "review", game.id)


@pytest.mark.parametrize("day", [TODAY, TOMORROW])
def test_a_deal_that_is_still_to_be_played_is_not_told_from_another_by_its_time(clock, day):
    game = old_game(day)
    owner, stranger = in_berlin(game.player), in_berlin()
    assert ONCE_PLAYED in read(owner, "review", game.id)
    assert ALL_CLOSE in read(stranger, "review", game.id)
    assert ALL_CLOSE in read(stranger, "deal_leaderboard", deal_of(day))
    for client in (owner, stranger):
        assert str(deal_of(day)) not in read(client, "game_text", game.id)

    clock.move_to(at(f"{day} 12:00"))
    win_daily(game.player, ZONE)
    assert owner.get(reverse("review", args=[game.id])).status_code == 200


def test_nobody_is_told_to_finish_a_daily_whose_day_has_passed_for_them(clock):
    game = old_game(YESTERDAY)
    owner = in_berlin(game.player)
    assert YESTERDAY_CLOSES.replace("time.", "time at the latest.") in read(
        owner, "review", game.id
    )
    assert opens_just_at(clock, "2026-06-10 20:00", owner, game)


def test_finishing_the_daily_does_not_open_a_pasted_game_of_its_cards(clock):
    dealt = deal(deal_of(TODAY))
    game = left_game(dealt, f"{dealt.columns[0][-1]}>a")
    daily = begin_daily(game.player, ZONE)
    owner = in_berlin(game.player)
    assert TODAY_CLOSES in read(owner, "review", game.id)
    declare_won(daily)
    assert opens_just_at(clock, "2026-06-11 20:00", owner, game)


def test_the_solver_gives_a_dailys_own_time_only_to_those_who_may_know_its_cards(rf):
    def refusal(day):
        with pytest.raises(Withheld) as caught:
            decline_secret_cards(deal(deal_of(day)), None)
        return caught.value

    def told(player, day):
        request = in_berlin(player).get(reverse("solver")).wsgi_request
        return message_for(request, refusal(day)).split("it. ")[1]

    days = (YESTERDAY, TODAY, TOMORROW)
    [plain] = {str(refusal(day)) for day in days}
    assert plain.endswith(CLOSES.format("Friday 12 June at 18:00 UTC at the latest"))
    assert [told(None, day) for day in days] == [YESTERDAY_CLOSES, ALL_CLOSE, ALL_CLOSE]
    player = begin_daily(new_player(), ZONE).player
    assert [told(player, day) for day in days] == [YESTERDAY_CLOSES, TODAY_CLOSES, ALL_CLOSE]
    assert message_for(rf.get("/"), ValueError("No such deal.")) == "No such deal."


def test_a_puzzle_that_is_held_back_is_accounted_for(run_jobs):
    game = left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT)
    owner = in_berlin(game.player)
    read(owner, "puzzles")
    run_jobs()
    puzzle = Puzzle.objects.get()
    put_on_the_daily_of(TODAY, game)

    queue = read(owner, "puzzles")
    assert "One puzzle is held back" in queue
    assert ONCE_PLAYED in queue
    assert "None yet" not in queue
    daily = begin_daily(game.player, ZONE)
    for name in ("puzzle", "puzzle_answer"):
        page = read(owner, name, puzzle.id)
        assert ONCE_FINISHED in page
        assert "data-card" not in page
    answered = owner.post(reverse("puzzle_answer", args=[puzzle.id]), {"move": "3S>8"})
    assert (answered.status_code, Puzzle.objects.get().last_answer) == (403, "")
    assert in_berlin(new_player()).get(reverse("puzzle", args=[puzzle.id])).status_code == 404

    declare_won(daily)
    queue = read(owner, "puzzles")
    assert "Find a move" in queue
    assert "held back" not in queue


def test_the_leaderboards_say_when_reviews_and_a_practice_rank_come(clock):
    record(member(), deal=deal_of(TODAY), daily_date=TODAY)
    assert TODAY_CLOSES in read(in_berlin(), "daily_leaderboard", TODAY.isoformat())
    practice = win_deal(new_player(), deal_of(YESTERDAY))
    assert YESTERDAY_CLOSES in read(in_berlin(practice.player), "game_rank", practice.id)
    clock.move_to(at("2026-06-11 20:01", ZONE))
    assert "The wait ends" not in read(in_berlin(), "daily_leaderboard", TODAY.isoformat())
