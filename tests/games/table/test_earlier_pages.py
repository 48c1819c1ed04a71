"""The commands of a page that was opened before offline play."""

from uuid import uuid4

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from games.models import Event, Game


def stored():
    return [list(model.objects.values()) for model in (Player, Game, Event)]


@pytest.fixture
def begun(send):
    assert send("move", move="6S>a", deal=1).status_code == 200


def test_the_first_move_stores_the_game_once(send):
    for _ in range(2):
        reply = send("move", move="6S>a", deal=1, request_id="same")
        assertContains(reply, 'data-stat="moves">1<')

    assertNotContains(reply, "data-deal=")
    assert Game.objects.get().id == send.game_id
    assert Event.objects.count() == 1


@pytest.mark.parametrize(("action", "move"), [("move", "6S>2"), ("move", ""), ("undo", "")])
def test_a_refused_first_command_stores_nothing(send, action, move):
    assertContains(send(action, move=move, deal=1), "data-notice=", status_code=422)
    assert stored() == [[], [], []]


def test_an_illegal_move_is_refused_with_its_reason(send, begun):
    before = stored()
    assertContains(send("move", 1, move="9C>a"), "already holds the 6♠", status_code=422)
    assert stored() == before


def test_cards_are_named_by_the_letters_that_the_page_has(send, begun, client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    reply = send("move", 1, move="JD>b")
    assertContains(reply, "J♦", status_code=422)
    assert reply["Content-Language"] == "de"


def test_a_stale_command_gets_the_current_board(send, begun):
    before = stored()
    reply = send("move", 0, move="9C>b")
    assertContains(reply, 'data-board="6S - - - |', status_code=409)
    assertContains(reply, "moved on", status_code=409)
    assert stored() == before


@pytest.mark.parametrize(
    "fault",
    [
        *({"move": move} for move in ("6S", "XX>a", "9C>9", "9C>b" * 99, "\0", "9♣>b")),
        *({"version": version} for version in ("", "-1", "1.5", "9" * 5000, "one")),
        *({"request_id": name} for name in ("", "x" * 65, "a\0", "a b", "é")),
        *({"deal": number} for number in ("0", "1000001", "9" * 5000, "\0")),
        {"abandon": "yes"},
    ],
    ids=lambda fault: repr(fault)[:30],
)
def test_a_malformed_command_names_its_fault_and_changes_nothing(send, begun, fault):
    before = stored()
    reply = send("move", **{"version": 1, "move": "9C>b"} | fault)
    assertContains(reply, f"{next(iter(fault))}:", status_code=400)
    assert reply["Content-Type"].startswith("text/plain")
    assert stored() == before


@pytest.mark.parametrize("has_played", [False, True])
def test_another_players_game_cannot_be_seen_or_touched(send, begun, has_played):
    stranger = Client()
    if has_played:
        send("move", move="8S>7", deal=4, to=uuid4(), by=stranger)
    before = stored()

    for action in ("move", "undo", "hint", "again", "clock"):
        reply = send(action, 1, move="9C>b", signal="pause", stop_auto_play="on", by=stranger)
        assert reply.status_code == 404
    assert send("move", 0, move="6S>a", deal=1, by=stranger).status_code == 404
    for path in ("", "table/", "light/?version=1"):
        assert stranger.get(f"/games/{send.game_id}/{path}").status_code == 404
    assert stored() == before


def test_commands_need_a_post_and_a_csrf_token(send, begun, client):
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = client.cookies
    assert client.get(f"/games/{send.game_id}/undo/").status_code == 405
    assert send("undo", 1, by=forger).status_code == 403
    assert Game.objects.get().moves == 1


def test_a_tab_on_an_abandoned_game_is_sent_to_the_newer_one(send, begun):
    newer = uuid4()
    assertContains(send("move", move="8S>7", deal=4, to=newer), 'id="abandon"')
    assert Game.objects.get().is_playing
    send("move", move="8S>7", deal=4, to=newer, abandon=send.game_id)

    reply = send("move", 1, move="9C>b")

    assert reply["HX-Redirect"] == f"/games/{newer}/"
    assert Game.objects.get(id=send.game_id).moves == 1


def test_a_second_tab_on_the_same_deal_joins_the_game(send, begun):
    reply = send("move", move="9C>a", deal=1, to=uuid4())
    assertContains(reply, f'data-url="/games/{send.game_id}/"', status_code=409)


def test_the_clock_takes_three_signals(send, begun):
    signals = ("pause", "here", "resume")
    assert [send("clock", signal=s).json()["running"] for s in signals] == [False, False, True]
    assert send("clock", signal="faster").status_code == 400


def test_a_move_takes_few_queries(send, begun, django_assert_max_num_queries):
    with django_assert_max_num_queries(11):
        assert send("move", 1, move="9C>b").status_code == 200


def test_a_first_command_on_a_later_version_stores_nothing(send):
    assertContains(send("move", 3, move="6S>a", deal=1), 'data-deal="1"', status_code=409)
    assert stored() == [[], [], []]
