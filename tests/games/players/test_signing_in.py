from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from accounts.players import player_of
from games.play import game_in_progress
from games.totals import progress_of
from tests.support.winning import begin, first_move

PASSWORD = "a long and unusual password"


@pytest.fixture
def member(db):
    return player_of(User.objects.create_user("member@example.com", PASSWORD))


@pytest.fixture
def guests_game(db, client):
    game_id = uuid4()
    first = {"request_id": "first", "version": 0, "deal": 3, "move": first_move(3)}
    client.post(reverse("move", args=[game_id]), first)
    return game_id


def sign_in(client, onward="/stats/"):
    form = {"login": "member@example.com", "password": PASSWORD, "next": onward}
    return client.post("/accounts/login/", form)


def test_signing_in_brings_the_game_and_retires_the_cookie(client, member, guests_game):
    old_browser = Client()
    old_browser.cookies["guest"] = client.cookies["guest"].value
    assert sign_in(client).url == "/stats/"
    assert game_in_progress(member).pk == guests_game
    assert list(Player.objects.all()) == [member]
    assert old_browser.get(reverse("game", args=[guests_game])).status_code == 404


@pytest.mark.parametrize("keeps_guests", [True, False])
def test_with_two_games_in_progress_the_player_chooses(client, member, guests_game, keeps_guests):
    chosen = guests_game if keeps_guests else begin(member, 2).pk
    if keeps_guests:
        begin(member, 2)
    question = sign_in(client).url
    assert "Keep deal 3" in client.get(question).text
    assert "Keep deal 2" in client.post(question, {"game": "\x00"}).text
    assert client.post(question, {"game": chosen}, follow=True).request["PATH_INFO"] == "/stats/"
    assert game_in_progress(member).pk == chosen
    assert progress_of(member).abandoned == 0
    assert client.get(question).url == "/stats/"


@pytest.mark.parametrize("onward", ["//example.com/", "https://example.com/", "stats", "/\n"])
def test_the_choice_leads_only_to_our_own_pages(db, client, onward):
    assert client.get("/accounts/choose-game/", {"next": onward}).url == "/"
