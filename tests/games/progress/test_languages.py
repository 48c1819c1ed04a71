"""What must follow the reader's language, and what must not."""

import re
from datetime import date

import pytest
from django.urls import reverse
from django.utils import translation

from games.daily.preview import preview_image
from games.models import Progress
from games.progress.unlocks import looks_in
from games.wording import race_time, signed
from tests.support.playing import new_player
from tests.support.studied_games import play_as
from tests.support.winning import begin_daily, win_deal

GERMAN = {"Accept-Language": "de"}


def test_figures_have_the_languages_signs():
    assert (race_time(654), signed(-1234), signed(1234)) == ("1:05.4", "−1,234", "+1,234")
    with translation.override("de"):
        assert (race_time(654), signed(-1234), signed(1234)) == ("1:05,4", "−1.234", "+1.234")


def test_each_locked_look_has_a_sentence():
    goals = [look.goal for look in looks_in(Progress(stars=4)) if not look.is_unlocked]
    assert len(set(goals)) == len(goals)
    assert "1 more star for the Aurora card back" in goals
    assert "30 more dailies in a row for the Aurora table" in goals


def test_the_dailys_picture_is_the_same_whoever_asks_first():
    def drawn_in(language):
        with translation.override(language):
            return preview_image.__wrapped__(date(2026, 5, 10))

    assert drawn_in("en-gb") == drawn_in("de") == drawn_in("ja")


@pytest.fixture
def guest(db, client):
    player = new_player()
    play_as(client, player)
    return player


def test_charts_keep_their_decimal_points(client, guest):
    win_deal(guest, 617)
    charts = re.findall(
        r'<svg class="score-chart.*?<figcaption', client.get("/stats/", headers=GERMAN).text, re.S
    )
    assert len(charts) == 2
    assert not re.search(r'="[^"]*\d,\d', "".join(charts))
    assert ">1.200<" in charts[1]


def test_the_export_is_english_for_every_reader(client, guest):
    def export(**headers):
        return b"".join(client.get(reverse("export_data"), headers=headers).streaming_content)

    begin_daily(guest)
    assert b"The wait ends" in export()
    assert export(**GERMAN).split(b'"games":')[1] == export().split(b'"games":')[1]
