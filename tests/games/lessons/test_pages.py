import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from accounts.models import Player
from games.lessons.course import LESSONS
from games.play import change_preferences, start_game
from tests.support.playing import make_moves, new_player
from tests.support.positions import DEAL_4_WIN
from tests.support.studied_games import play_as

pytestmark = pytest.mark.django_db

PATHS = [f"/learn/{number}/" for number in range(1, len(LESSONS) + 1)]


def onward(page):
    return html.unescape(re.search(r'id="onward"[^>]* href="(.+?)"', page.text)[1])


def test_each_lesson_leads_to_the_next_and_the_last_to_an_easy_deal(client):
    path = "/learn/"
    for lesson in LESSONS:
        page = client.get(path)
        assert f'data-position="{lesson.opening}"' in page.text
        path = onward(page)
    assert path == "/deal/?difficulty=easy"


@pytest.mark.parametrize(
    "number", [0, len(LESSONS) + 1, "9" * 5000, "two"], ids=lambda n: str(n)[:3]
)
def test_there_are_no_others(client, number):
    assert client.get(f"/learn/{number}/").status_code == 404


@pytest.mark.parametrize("is_playing", [False, True])
def test_nothing_is_written_and_nothing_searched(client, jobs, is_playing):
    if is_playing:
        play_as(client, make_moves(start_game(new_player(), 4), DEAL_4_WIN[:2]).player)
    queued = jobs.queued()
    with CaptureQueriesContext(connection) as queries:
        assert {client.get(path).status_code for path in PATHS} == {200}
    assert [each["sql"] for each in queries if not each["sql"].startswith("SELECT")] == []
    assert (Player.objects.count(), jobs.queued()) == (is_playing, queued)


def test_the_light_reads_the_same_whatever_the_player_s_settings(client):
    player = new_player()
    play_as(client, player)
    change_preferences(player, light=False, auto_play=False)
    lights = re.findall(r"<template data-light-at.*?</template>", client.get(PATHS[-1]).text, re.S)
    first, lost, *rest = (" ".join(strip_tags(each).split()) for each in lights)
    assert re.fullmatch(r"No way to win 2 positions \w+ Rewind 1 move", lost)
    assert [first, *rest] == [
        "Winnable in 2 moves",
        "Winnable in 2 moves",
        "Winnable in 1 move",
        "Won Every card is home",
    ]


def test_the_words_use_the_reader_s_court_letters(client, monkeypatch):
    monkeypatch.setattr("games.card_words.own_court_letters", lambda: ("B", "D", "K"))
    script = client.get(PATHS[0]).context["script"]
    assert "Jack (B), Queen (D) and King (K)" in script["steps"][1]["teaching"]
    step = client.get(PATHS[1]).context["script"]["steps"][2]
    assert (step["task"], step["card"]) == ("Move the B♦ to another column.", "JD")
    player = new_player()
    play_as(client, player)
    change_preferences(player, english_courts=True)
    step = client.get(PATHS[1]).context["script"]["steps"][2]
    assert step["task"] == "Move the J♦ to another column."


def test_the_service_worker_keeps_every_lesson_with_its_files(client):
    kept = json.loads(re.match(r"self.offline = (.*);", client.get("/service-worker.js").text)[1])
    assert [path for path in kept["pages"] if path.startswith("/learn/")] == ["/learn/", *PATHS]
    linked = re.findall(r'"(/static/[^"]+\.(?:css|js))"', client.get(PATHS[-1]).text)
    assert "/static/js/lessons/lesson.js" in linked
    assert set(linked) <= set(kept["files"])
