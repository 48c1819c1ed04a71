"""A match game at the table: its clock, what it allows, and what it leaves alone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import Position, deal, replay
from games.light import LightState
from games.models import Game
from games.play import Refused, advise, change_preferences, game_in_progress
from games.totals import progress_of
from leaderboards.matches.attempts import resign
from leaderboards.matches.ending import settle_all_matches
from leaderboards.models import Seat
from tests.games.players.test_export_and_delete import exported
from tests.support.matches import attempt, challenge, client_of, start
from tests.support.members import member
from tests.support.playing import make_moves, press, reloaded, settled_advice
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.uploading import Uploader, actions
from tests.support.winning import begin

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


def home_after(count):
    return sum(replay(deal(4), DEAL_4_WIN[:count], auto_play=True).home)


def test_the_clock_is_the_servers_wall_clock_whatever_the_device_says(wait):
    ada = member()
    game, device = start(challenge(ada), ada), Uploader(ada)
    wait(100)
    assert device.report(game, "pause", 1).json()["game"]["milliseconds"] == 100_000
    wait(200)
    assert "word" not in device.report(game, "here", 9000).json()
    assert device.upload(game, actions(*DEAL_4_WIN, each=0), offline=True).status_code == 200
    seat = Seat.objects.get()
    assert (seat.outcome, seat.tenths, seat.most_home) == ("won", 3000, 52)
    assert not reloaded(game).unranked


@pytest.mark.parametrize("noticed_by", ["job", "table", "upload", "rivals", "list"])
def test_an_attempt_that_is_left_counts_as_it_stood_at_the_limit(wait, noticed_by):
    ada = member()
    match, client = challenge(ada), client_of(ada)
    game = make_moves(start(match, ada), DEAL_4_WIN[:-3])
    wait(15 * 60)
    if noticed_by == "job":
        settle_all_matches()
    elif noticed_by == "table":
        assert client.get(f"/games/{game.id}/").url == f"/matches/{match.pk}/"
    elif noticed_by == "rivals":
        assert client.get(f"/games/{game.id}/rivals/")["HX-Redirect"] == f"/matches/{match.pk}/"
    elif noticed_by == "list":
        assert client.get("/").status_code == 200
        client.get("/matches/")
    else:
        reply = Uploader(ada).upload(game, actions(*DEAL_4_WIN[-3:]), offline=True)
        assert "over before these moves arrived" in reply.json()["notice"]
    seat = Seat.objects.get()
    assert (seat.outcome, seat.tenths, seat.most_home) == ("out_of_time", 9000, home_after(-3))
    assert Game.objects.count() == 1


def test_offline_moves_on_an_old_board_make_no_second_attempt():
    ada = member()
    game = start(challenge(ada), ada)
    make_moves(game, DEAL_4_WIN[:1])
    assert Uploader(ada).upload(game, actions(*DEAL_4_WIN), offline=True).status_code == 409
    assert Game.objects.get().moves == 1


def test_undo_and_restart_lose_no_card_that_was_home():
    ada = member()
    game = make_moves(start(challenge(ada), ada), DEAL_4_WIN[:-3])
    press(press(game, "undo"), "restart")
    resign(ada, game.id)
    seat = Seat.objects.get()
    assert (seat.outcome, seat.most_home, seat.track[-1][1]) == ("resigned", home_after(-3), 0)


@pytest.mark.parametrize("has_light", [True, False])
def test_the_light_is_the_hosts_choice_and_there_is_no_hint_or_rewind(run_jobs, has_light):
    ada = member()
    change_preferences(ada, light=not has_light)
    game = make_moves(start(challenge(ada, number=1, has_light=has_light), ada), DEAL_1_LOSS)
    advice = settled_advice(game, run_jobs) if has_light else advise(game)
    assert advice.light.state == (LightState.RED if has_light else LightState.OFF)
    assert (advice.light.rewind_moves, advice.misstep) == (0, None)
    for action in ("hint", "rewind"):
        with pytest.raises(Refused, match="in this game"):
            press(game, action)
    page = client_of(ada).get(f"/games/{game.id}/").text
    assert [each for each in ("hint", "pause", "rewind") if f'data-command="{each}"' in page] == []


def test_a_match_abandons_no_game_and_touches_no_statistic():
    ada = member()
    ordinary, before = begin(ada, 1), progress_of(ada)
    start(challenge(ada), ada)
    attempt(challenge(ada), ada, DEAL_4_WIN)
    attempt(challenge(ada), ada, DEAL_4_WIN[:3])
    after = progress_of(ada)
    assert game_in_progress(ada) == ordinary
    assert (after.played, after.won, after.abandoned, after.stars) == (before.played, 0, 0, 0)
    assert client_of(ada).get("/history/").text.count(">Match</a>") == 2


def test_an_opponent_is_shown_at_the_same_time_on_their_clock(wait):
    ada, bo, cy = member("Ada"), member("Bo"), member("Cy")
    match = challenge(ada, bo, cy)
    theirs = [start(match, ada), start(match, bo)]
    wait(10)
    for game in theirs:
        make_moves(game, DEAL_4_WIN[:-6])
    wait(20)
    make_moves(theirs[0], DEAL_4_WIN[-6:])
    make_moves(theirs[1], DEAL_4_WIN[-6:-1])
    mine, client = start(match, cy), client_of(cy)

    def after(seconds):
        wait(seconds)
        rivals = client.get(f"/games/{mine.id}/rivals/").context["rivals"]
        return [(rival.home, rival.outcome) for rival in rivals]

    assert 0 < home_after(-6) < home_after(-1) < 52
    assert after(9) == [(0, ""), (0, "")]
    assert after(1) == after(19) == [(home_after(-6), "")] * 2
    assert after(1) == [(52, "won"), (home_after(-1), "")]


def test_the_export_holds_the_cards_only_once_the_attempt_is_over():
    ada = member()
    match = challenge(ada)
    game = start(match, ada)
    data = exported(ada)
    assert "withheld" in data["games"][0]
    assert match.board not in str(data)
    assert match.token not in str(data)
    resign(ada, game.id)
    assert Position.parse(exported(ada)["games"][0]["opening_board"]) == deal(4)
