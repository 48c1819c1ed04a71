"""The guest cookie and the member's session, through a view that only asks who is playing."""

from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.http import JsonResponse
from django.test import Client
from django.urls import path
from django.utils import timezone

from accounts.models import Player
from accounts.players import GUEST_COOKIE, current_player, ensure_player, player_key
from accounts.preferences import Preferences
from config.urls import urlpatterns as site_urls
from tests.support.members import member, sign_in

FOUR_HUNDRED_DAYS = 400 * 24 * 60 * 60


def who(request):
    player = ensure_player(request) if request.method == "POST" else current_player(request)
    return JsonResponse({"player": player and player.pk, "key": player_key(request)})


class Urls:
    urlpatterns = [path("who/", who), *site_urls]


@pytest.fixture(autouse=True)
def _urls(db, settings):
    settings.ROOT_URLCONF = Urls


def test_viewing_a_page_gives_a_cookie_but_stores_no_player(client):
    response = client.get("/accounts/login/")
    cookie = response.cookies[GUEST_COOKIE]
    assert (cookie["max-age"], cookie["httponly"]) == (FOUR_HUNDRED_DAYS, True)
    assert "private" in response["Cache-Control"]
    assert not Player.objects.exists()


def test_a_first_move_whose_reply_was_lost_finds_the_same_guest(client):
    before = client.get("/who/").json()
    token = client.cookies[GUEST_COOKIE].value
    replies = [Client(headers={"cookie": f"guest={token}"}).post("/who/").json() for _ in "12"]
    guest = Player.objects.get()
    assert replies == [{"player": guest.pk, "key": before["key"]}] * 2
    assert token not in guest.guest_token_digest


@pytest.mark.parametrize("token", ["", "short", "é" * 43, "x" * 5000])
def test_a_damaged_cookie_is_replaced(client, token):
    client.cookies[GUEST_COOKIE] = token
    assert client.get("/who/").json()["player"] is None
    assert len(client.cookies[GUEST_COOKIE].value) == 43


def test_play_renews_a_guest(client):
    client.post("/who/")
    later = timezone.now() + timedelta(days=399)
    with time_machine.travel(later):
        response = client.post("/who/")
    assert response.cookies[GUEST_COOKIE]["max-age"] == FOUR_HUNDRED_DAYS
    assert Player.objects.get().last_played_at >= later


def test_play_renews_a_session_and_idleness_does_not():
    player = member()
    playing, idle = Client(), Client()
    for device in playing, idle:
        sign_in(device, player.user.email)
    with time_machine.travel(timezone.now() + timedelta(days=399)):
        assert playing.post("/who/").cookies["sessionid"]["max-age"] == FOUR_HUNDRED_DAYS
    with time_machine.travel(timezone.now() + timedelta(days=798)):
        assert playing.get("/who/").json()["player"] == player.pk
        assert idle.get("/who/").json()["player"] is None


def test_finding_the_player_costs_a_guest_one_query_and_a_member_two(django_assert_num_queries):
    guest, signed_in = Client(), Client()
    guest.post("/who/")
    sign_in(signed_in, member().user.email)
    with django_assert_num_queries(1):
        guest.post("/who/")
    with django_assert_num_queries(2):
        signed_in.post("/who/")


def test_signing_in_retires_the_guest_and_signing_out_leaves_a_fresh_one(client):
    as_guest = client.post("/who/").json()
    old_token = client.cookies[GUEST_COOKIE].value
    player = member()

    sign_in(client, player.user.email)
    as_member = client.get("/who/").json()
    assert as_member["player"] == player.pk
    assert Client(headers={"cookie": f"guest={old_token}"}).get("/who/").json()["player"] is None

    client.post("/accounts/logout/")
    afterwards = client.get("/who/").json()
    assert afterwards["player"] is None
    assert len({as_guest["key"], as_member["key"], afterwards["key"]}) == 3


def test_stored_preferences_outlive_changes_to_the_list_of_settings():
    player = Player(stored_preferences={"sound": True, "retired_setting": 1})
    assert player.preferences == replace(Preferences(), sound=True)
