from dataclasses import fields

import pytest
from django.test import Client

from accounts.models import Player
from accounts.preferences import Preferences
from games.models import Progress
from games.preferences.switches import SWITCHES

pytestmark = pytest.mark.django_db

NAMES = [switch.name for group in SWITCHES.values() for switch in group]
EARNED = [
    ("card_back", "aurora", "stars", 5),
    ("card_back", "tide", "stars", 15),
    ("card_back", "ember", "longest_daily_streak", 7),
    ("card_back", "crown", "table_solved", 100),
    ("table", "emerald", "stars", 10),
    ("table", "plum", "stars", 25),
    ("table", "dawn", "stars", 45),
    ("table", "aurora", "longest_daily_streak", 30),
]


def saved():
    return Player.objects.get().preferences


def test_the_page_has_a_control_for_every_setting(client):
    page = client.get("/settings/", headers={"Accept-Language": "de"}).text
    assert [each.name for each in fields(Preferences) if f'name="{each.name}"' not in page] == []


def test_looking_stores_no_player(client):
    assert client.get("/settings/").status_code == 200
    assert not Player.objects.exists()


@pytest.mark.parametrize("name", NAMES)
def test_a_switch_changes_its_setting_and_no_other(client, name):
    flipped = not getattr(Preferences(), name)
    assert client.post("/settings/", {name: "on" if flipped else "off"}).status_code == 204
    assert saved() == Preferences(**{name: flipped})


@pytest.mark.parametrize("appearance", ["light", "dark", "device"])
def test_an_appearance_is_saved_and_marks_every_page(client, appearance):
    client.post("/settings/", {"appearance": "dark"})
    assert client.post("/settings/", {"appearance": appearance}).status_code == 204
    assert f'value="{appearance}" checked' in client.get("/settings/").text
    for path in ("/", "/help/"):
        assert f" appearance-{appearance}" in client.get(path).text


@pytest.mark.parametrize("appearance", ["", "on", "Dark", 'dark" hidden="'])
def test_any_other_appearance_is_refused(client, appearance):
    refusal = client.post("/settings/", {"appearance": appearance})
    assert (refusal.status_code, refusal.text) == (400, "Choose one of light, dark, device.")
    assert not Player.objects.exists()


def test_a_later_change_keeps_an_earlier_one(client):
    client.post("/settings/", {"sound": "on"})
    client.post("/settings/", {"light": "off"})
    assert saved() == Preferences(sound=True, light=False)


@pytest.mark.parametrize(("name", "key", "total", "need"), EARNED)
def test_a_look_is_refused_until_it_is_earned(client, name, key, total, need):
    client.post("/settings/", {"sound": "off"})
    player = Player.objects.get()
    Progress.objects.update_or_create(player=player, defaults={total: need - 1})
    refusal = client.post("/settings/", {name: key, "sound": "on"})
    assert refusal.status_code == 400
    assert "still locked" in refusal.text
    assert saved() == Preferences()

    Progress.objects.update(**{total: need})
    assert client.post("/settings/", {name: key}).status_code == 204
    assert saved() == Preferences(**{name: key})


def test_locked_looks_say_what_they_need(client):
    page = client.get("/settings/").text
    assert page.count(" disabled>") == len(EARNED)
    for need in ("5 stars", "45 stars", "7-day daily streak", "Deal table complete"):
        assert need in page


@pytest.mark.parametrize(
    ("posted", "cause"),
    [
        ({}, "No setting was named"),
        ({"sound": "loud"}, "Sound must be on or off"),
        ({"sound": "on\0"}, "Sound must be on or off"),
        ({"language": "xx"}, "Choose one of en-gb, de"),
        ({"table": "tide"}, "Choose one of classic, emerald"),
        ({"card_back": '"><script>'}, "Choose one of classic, aurora"),
        ({"volume": "11"}, "no setting called 'volume'"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(client, posted, cause):
    response = client.post("/settings/", posted)
    assert response.status_code == 400
    assert response["Content-Type"].startswith("text/plain")
    assert cause in response.text
    assert not Player.objects.exists()


def test_another_site_cannot_change_a_setting():
    response = Client(enforce_csrf_checks=True).post("/settings/", {"sound": "on"})
    assert response.status_code == 403
    assert "That page had gone stale" in response.text
