"""What a device sends is replayed through the rules, and its times are checked."""

import json
from dataclasses import replace
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import Player
from games import deals
from games.daily.deals import coming_deals, deal_of
from games.engine import deal, replay
from games.models import Event, Game, Progress, Result
from games.play import start_game
from games.play.uploads import MOST_ACTIONS
from games.table import syncing
from leaderboards.models import Standing
from tests.support.members import member
from tests.support.playing import logged_moves, make_moves, press, reloaded
from tests.support.positions import DEAL_4_WIN
from tests.support.racing import at_once
from tests.support.uploading import Uploader, actions

WIN = list(DEAL_4_WIN)
TO_AND_FRO = ["undo", "redo"]


def game_boards():
    return Standing.objects.filter(result__isnull=False)


def seconds(game):
    return reloaded(game).tally(None).seconds


@pytest.mark.both_ways
def test_a_backlog_of_100_actions_takes_one_request_and_is_ranked(uploader, game):
    sent = actions(*TO_AND_FRO * 33, *WIN[2:])

    answer = uploader.upload(game, sent).json()

    assert (answer["taken"], answer["game"]["status"]) == (101, "won")
    result = Result.objects.get()
    assert (result.moves, result.undos, result.seconds) == (37, 33, 100)
    assert game_boards().exists()


def test_a_move_takes_few_queries(uploader, game, django_assert_max_num_queries):
    uploader.upload(game, actions(WIN[2]), offline=False)
    game = reloaded(game)
    with django_assert_max_num_queries(9 + 2):  # The test adds a savepoint and its release.
        assert uploader.upload(game, actions(WIN[3]), offline=False).status_code == 200


def test_any_part_can_be_sent_again(uploader, game):
    sent = actions(*WIN[2:9])
    for count in (2, 2, 5, 3, 7):
        assert uploader.upload(game, sent[:count]).json()["taken"] == count
    assert logged_moves(Game.objects.get()) == WIN[:9]


@pytest.mark.both_ways
@pytest.mark.parametrize("elsewhere", [[], ["7H>a"]])
def test_the_same_win_from_three_tabs_at_once_counts_once(transactional_db, game, elsewhere):
    make_moves(game, elsewhere)
    sent = actions(*WIN[2:])
    tabs = [Uploader(game.player) for _ in range(3)]

    replies = at_once(*(lambda tab=tab: tab.upload(game, sent) for tab in tabs))

    assert [reply.json()["taken"] for reply in replies] == [35] * 3
    assert (Progress.objects.get().won, Game.objects.count()) == (1, 1 + len(elsewhere))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"move": "KS>h"}, "not in order"),
        ({"action": "finish"}, "Finish"),
        ({"action": "rewind", "rewind_moves": 99}, "not that many moves"),
        ({"move": "XX>a"}, "Action 4 cannot be read. move:"),
        ({"action": ["win"]}, "Action 4 cannot be read. actions:"),
        ({"milliseconds": -1}, "Action 4 cannot be read. milliseconds:"),
    ],
)
def test_an_illegal_action_is_refused_and_what_came_before_is_kept(uploader, game, fault, cause):
    sent = actions(*WIN[2:])
    sent[3] |= fault

    reply = uploader.upload(game, sent)

    assert (reply.status_code, reply.json()["taken"]) == (422, 3)
    assert cause in reply.json()["notice"]
    assert logged_moves(Game.objects.get()) == WIN[:5]
    assert not Result.objects.exists()


@pytest.mark.parametrize(
    ("each", "cause", "charged"),
    [(200_000, "more time than has passed", 3600), (-1000, "backwards", 50), (0, "no time", 50)],
)
def test_an_impossible_time_keeps_the_moves_and_gains_no_rank(uploader, game, each, cause, charged):
    answer = uploader.upload(game, actions(*WIN[2:], since=50_000, each=each)).json()

    assert cause in answer["word"]
    assert "on no leaderboard" in answer["parts"]
    progress = Progress.objects.get()
    assert (progress.won, progress.best_seconds) == (1, None)
    assert Result.objects.get().seconds == charged
    assert not game_boards().exists()


def test_an_over_long_batch_keeps_its_first_part_and_gains_no_rank(uploader, game):
    reply = uploader.upload(game, actions(*TO_AND_FRO * (MOST_ACTIONS // 2), *WIN[2:]))

    assert (reply.status_code, reply.json()["taken"]) == (422, MOST_ACTIONS)
    assert "250 actions at most" in reply.json()["notice"]
    assert make_moves(game, WIN[2:]).is_won
    assert not game_boards().exists()


@pytest.mark.parametrize(
    "sent",
    [
        *("", "[]", "{}", "7", "[7]", '[{"action": "move"}]', r'[{"action": "\ud800"}]'),
        pytest.param("[" * 9999, id="deep"),
        pytest.param("9" * 5000, id="digits"),
    ],
)
def test_a_malformed_upload_changes_nothing(uploader, game, sent):
    assert uploader.upload(game, actions("undo"), actions=sent).status_code == 400
    assert Event.objects.count() == 2


def test_a_refused_first_move_stores_neither_game_nor_guest(db, client):
    key = client.get("/deal/4/").cookies["player"].value
    upload = {"deal": 4, "version": 0, "signal": "here", "actions": json.dumps(actions("KS>h"))}

    reply = client.post(f"/games/{uuid4()}/upload/", upload, headers={"X-Player": key})

    assert reply.status_code == 422
    assert not Player.objects.exists()


def test_one_players_copy_is_not_taken_from_another(uploader):
    other = Uploader(member())
    other.headers = uploader.headers
    assert other.begin(4, actions(WIN[0])).json() == {"otherPlayer": "member"}
    other.client.logout()
    assert other.begin(4, actions(WIN[0])).json() == {"otherPlayer": "guest"}
    assert not Game.objects.exists()


def test_each_move_is_replayed_under_the_setting_it_was_made_under(uploader):
    sent = [each | {"auto_play": False} for each in actions(*WIN[:3])]
    uploader.begin(4, sent)
    assert Game.objects.get().position == replay(deal(4), WIN[:3], auto_play=False)
    assert Game.objects.get().position != replay(deal(4), WIN[:3], auto_play=True)


def test_a_move_made_again_under_another_setting_leaves_redo_as_the_page_has_it(uploader, game):
    game = press(press(make_moves(game, ["9C>a", "JC>b"]), "undo"), "undo")
    sent = actions("9C>a", "redo")
    sent[0]["auto_play"] = False

    assert uploader.upload(game, sent).json()["taken"] == 2
    assert [event.auto_play for event in game.events.all()][-2:] == [False, True]


@pytest.mark.parametrize(
    ("count", "each", "offline", "is_ranked"),
    [(1, 0, False, True), (1, 0, True, False), (6, 100, False, False), (2, 11_000, False, False)],
)
def test_a_game_is_ranked_only_if_the_server_saw_it_begin(
    uploader, count, each, offline, is_ranked
):
    uploader.begin(4, actions(*WIN[:count], each=each), offline=offline)
    make_moves(Game.objects.get(), WIN[count:])
    assert game_boards().exists() == is_ranked
    assert Progress.objects.get().stars == 3


def test_while_the_server_hears_the_page_it_keeps_the_time_itself(uploader, player, clock):
    game = make_moves(start_game(player, 4), WIN[:1])
    clock.shift(20)
    uploader.upload(game, actions(WIN[1]), offline=False)
    assert seconds(game) == 20
    clock.shift(600)
    uploader.report(game, "here", 0)
    assert seconds(game) == 50


@pytest.mark.parametrize(("on_its_way", "charged"), [(1, 20), (19, 1)])
def test_a_move_that_was_held_up_is_charged_as_it_was_made(
    uploader, player, clock, on_its_way, charged
):
    game = make_moves(start_game(player, 4), WIN[:1])
    clock.shift(20 - on_its_way)
    sent_at = timezone.now()
    clock.shift(on_its_way)
    uploader.upload(game, actions(WIN[1], since=1000), offline=False, sent_at=sent_at.isoformat())
    assert reloaded(game).clock_counted.seconds == charged


def test_a_report_on_a_silence_replaces_the_guess_and_takes_no_time_back(uploader, game):
    assert seconds(game) == 30
    for reading, charged in [(4, 4), (4, 4), (900, 900), (5, 900), (3610, 3600)]:
        uploader.report(game, "away", reading, offline=True)
        assert seconds(game) == charged
    assert not reloaded(game).unranked
    assert "more time" in uploader.report(game, "here", 7200).json()["word"]


def test_another_device_looking_on_does_not_shorten_a_game_played_offline(uploader, game):
    uploader.report(game, "resume", 1)
    uploader.report(game, "away", 2)
    uploader.upload(game, actions(*WIN[2:], since=600_000))
    assert Result.objects.get().seconds == 634


def test_only_so_much_can_be_uploaded_in_an_hour(uploader, game, monkeypatch, settings):
    settings.LIMIT_FACTOR = 1
    monkeypatch.setattr(syncing, "UPLOADS", replace(syncing.UPLOADS, amount=3))
    assert uploader.upload(game, actions(*TO_AND_FRO * 50)).status_code == 429
    assert uploader.upload(game, actions("undo")).status_code == 200


def test_the_stock_holds_winnable_deals_of_each_difficulty_and_no_daily(
    uploader, game, monkeypatch
):
    daily = deal_of(game.created_at.date())
    assert daily in coming_deals()
    drawn = iter([daily] * 3)
    dice = SimpleNamespace(choice=lambda among: next(drawn, None) or among[0])
    monkeypatch.setattr(deals, "secrets", dice)

    answer = uploader.client.get("/games/provisions/", headers=uploader.headers).json()

    assert {each["difficulty"] for each in answer["stock"]} == {"easy", "medium", "hard", "expert"}
    assert daily not in [each["deal"] for each in answer["stock"]]
    assert [each["game"]["id"] for each in answer["games"]] == [str(game.id)]
