import re
from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains

from accounts.models import Player
from games.deals import difficulty_of
from games.engine.catalogue import Difficulty
from games.models import Game
from tests.support.web_player import Reply

pytestmark = pytest.mark.django_db


def deal_shown(response):
    return int(re.search(r'data-stat="deal">(\d+)<', response.text)[1])


def test_looking_stores_nothing_and_sets_off_no_search(client, jobs):
    for path in ("/", "/deal/617/", "/deal/1000000/"):
        response = client.get(path)
        assertContains(response, 'data-light="checking"')
        assert "no-store" in response["Cache-Control"]
    assert not Player.objects.exists()
    assert not Game.objects.exists()
    assert jobs.queued() == []


def test_the_front_pages_deal_survives_a_reload_until_it_is_played(client, send):
    number = deal_shown(client.get("/"))
    assert deal_shown(client.get("/")) == number

    assert send("hint", deal=number).cookies["deal"]["max-age"] == 0
    assertContains(client.get("/"), str(send.game_id))


@pytest.mark.parametrize("cookie", ["11982", "0", "9" * 5000, "soup"], ids=lambda c: c[:5])
def test_the_front_page_deals_only_what_can_be_won(client, cookie):
    client.cookies["deal"] = cookie
    assert difficulty_of(deal_shown(client.get("/"))) is not None


def test_a_link_does_not_cost_the_game_in_progress(client, send):
    send("move", move="6S>a", deal=1)

    assertContains(client.get("/deal/4/"), "Deal 1</span> is still in progress")

    for path in ("/", "/deal/1/"):
        assertContains(client.get(path), 'data-stat="moves">1<')


@pytest.mark.parametrize("number", ["0", "1000001", "-1", "9" * 5000, "x%00"], ids=lambda n: n[:8])
def test_a_deal_out_of_range_gives_the_range(client, number):
    assertContains(client.get(f"/deal/{number}/"), "1 to 1,000,000", status_code=404)
    assertContains(client.get(f"/deal/?number={number}"), "1 to 1,000,000", status_code=400)


def test_new_deal_goes_by_number_or_difficulty(client):
    assert client.get("/deal/", {"number": " #617 "}).url == "/deal/617/"
    assertContains(client.get("/deal/", {"number": ""}), "1 to 1,000,000", status_code=400)
    assertContains(client.get("/deal/", {"difficulty": "mild"}), "easy, medium", status_code=400)
    for difficulty in Difficulty:
        response = client.get("/deal/", {"difficulty": difficulty}, follow=True)
        assert difficulty_of(deal_shown(response)) == difficulty


def test_a_daily_in_progress_is_resumed_and_cannot_be_copied(client, send):
    client.post(re.search(r'action="(/daily/[^"]+/start/)"', client.get("/daily/").text)[1])
    daily = Game.objects.get()

    response = client.get("/", follow=True)

    shown = Reply(200, response.text).answer["game"]
    assert (shown["link"], shown["positionText"]) == (f"/daily/{daily.daily_date}/", "")
    assert shown["isStored"]
    aside = {"deal": daily.deal_number, "version": 0}
    for reply in (client.get(f"/games/{uuid4()}/light/", aside), send("hint", **aside)):
        assert (reply.status_code, reply["HX-Redirect"]) == (409, f"/deal/{daily.deal_number}/")


def test_the_front_page_returns_to_a_pasted_game_if_there_is_no_other(client):
    game_page = client.post("/solver/play/", {"board": "- - - - | QS KS" + " | -" * 7}).url
    assert client.get("/").url == game_page
