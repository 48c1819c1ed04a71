"""The daily's pages, as a browser without a script would use them."""

import re
from datetime import date, timedelta
from io import BytesIO

import pytest
from django.template.loader import render_to_string
from django.test import Client
from PIL import Image

from accounts.models import Player
from games.daily.deals import deal_of
from games.daily.secrecy import may_study
from games.deals import difficulty_of
from games.engine.deals import deal
from games.models import Game, PlayerZone
from games.play import change_preferences
from games.progress.summary import summary_for
from games.totals import progress_of
from tests.support.clock import at
from tests.support.playing import new_player
from tests.support.winning import declare_won, win_deal

# At noon in London the dailies of three dates are open.
YESTERDAY, TODAY, TOMORROW = (date(2026, 5, day) for day in (9, 10, 11))


@pytest.fixture(autouse=True)
def clock(db, time_machine):
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    return time_machine


@pytest.fixture
def client(client):
    client.cookies["zone"] = "Europe/London"
    return client


def start(client, day=TODAY):
    assert client.post(f"/daily/{day}/start/").status_code == 302
    return Game.objects.get(daily_date=day)


def shows_cards(response):
    return b"data-card=" in response.content


def today_of(client):
    return client.get("/daily/").context["date"]


def test_looking_at_the_daily_stores_no_player_and_gives_nothing_away(client):
    page = client.get("/daily/")
    words = re.sub(r'<svg.*?</svg>|data-seconds="\d+"|content="\d+"', "", page.text, flags=re.S)
    assert "Start" in words
    assert not shows_cards(page)
    assert not re.search(rf"/deal/\d|[\s>]{deal_of(TODAY)}[\s<]", words.replace("2026", ""))
    assert not Player.objects.exists()


def test_start_turns_the_cards_over_and_starts_the_clock(client, clock):
    game = start(client)
    clock.shift(timedelta(seconds=20))
    assert game.opening == deal(deal_of(TODAY))
    assert game.tally(None).seconds == 20
    assert shows_cards(client.get("/daily/", follow=True))
    assert progress_of(game.player).played == 0


def test_its_number_leads_to_the_face_down_daily_then_its_game_then_practice(client):
    by_number = f"/deal/{deal_of(TODAY)}/"
    assert not shows_cards(client.get(by_number, follow=True))
    game = start(client)
    assert client.get(by_number, follow=True).redirect_chain[-1][0] == f"/games/{game.pk}/"
    declare_won(game)
    assert shows_cards(client.get(by_number))
    practice = win_deal(game.player, game.deal_number, moves=40).result
    assert (practice.daily_date, practice.first_attempt) == (None, False)


def test_tomorrows_daily_cannot_be_seen_though_it_is_open_further_east(client):
    for url in (f"/deal/{deal_of(TOMORROW)}/", f"/daily/{TOMORROW}/practice/"):
        page = client.get(url, follow=True)
        assert "Not yet" in page.text
        assert not shows_cards(page)
    assert client.post(f"/daily/{TOMORROW}/start/").url == "/daily/"
    assert not Game.objects.exists()


def test_a_daily_that_is_not_open_yet_is_like_any_other_deal(client):
    assert shows_cards(client.get(f"/deal/{deal_of(date(2026, 5, 12))}/"))


def test_an_open_daily_is_not_dealt_before_the_browser_has_said_where_it_is():
    assert not shows_cards(Client().get(f"/deal/{deal_of(YESTERDAY)}/", follow=True))


@pytest.mark.parametrize("day", [YESTERDAY, date(2026, 1, 1)])
def test_a_past_daily_is_practice(client, day):
    assert client.post(f"/daily/{day}/start/").url == "/daily/"
    assert client.get(f"/daily/{day}/practice/").url == f"/deal/{deal_of(day)}/"
    player = new_player()
    assert win_deal(player, deal_of(day)).result.daily_date is None
    assert progress_of(player).current_daily_streak == 0


@pytest.mark.parametrize(
    "day", ["2026-05-12", "2025-12-31", "0001-01-01", "9999-12-31", "2026-02-30"]
)
@pytest.mark.parametrize("page", ["", "practice/", "preview.png"])
def test_other_dates_have_no_daily(client, day, page):
    assert client.get(f"/daily/{day}/{page}").status_code == 404


def test_yesterdays_game_is_offered_during_its_grace(client, clock):
    game = start(client)
    clock.move_to(at("2026-05-11 01:00", "Europe/London"), tick=False)
    assert "still counts" in client.get("/daily/").text
    assert client.get(f"/daily/{TODAY}/").url == f"/games/{game.pk}/"
    clock.shift(timedelta(hours=6))
    assert "still counts" not in client.get("/daily/").text
    assert "Time ran out" in client.get(f"/daily/{TODAY}/").text


def test_a_new_zone_is_stored_and_takes_effect_when_the_day_ends(client, clock):
    declare_won(start(client))
    client.cookies["zone"] = "Pacific/Kiritimati"
    assert today_of(client) == TODAY
    assert PlayerZone.objects.get().day_zone == "Pacific/Kiritimati"
    clock.move_to(at("2026-05-11 00:00", "Europe/London"), tick=False)
    assert today_of(client) == TOMORROW


def test_the_setting_makes_the_day_start_at_midnight_utc(client, clock):
    client.cookies["zone"] = "America/Los_Angeles"
    change_preferences(declare_won(start(client)).player, utc_day=True)
    assert today_of(client) == TODAY
    clock.move_to(at("2026-05-11 23:59"), tick=False)
    assert today_of(client) == TOMORROW
    clock.move_to(at("2026-05-12 00:00"), tick=False)
    assert today_of(client) == date(2026, 5, 12)


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../UTC", "America", "é" * 300])
def test_a_zone_that_does_not_exist_changes_nothing(client, zone):
    declare_won(start(client))
    client.cookies["zone"] = zone
    assert today_of(client) == TODAY
    assert PlayerZone.objects.get().day_zone == "Europe/London"


def test_an_open_dailys_games_can_be_studied_only_by_their_player_once_finished(client, clock):
    game, other = start(client), new_player()
    assert not may_study(game, game.player)
    game = declare_won(game)
    practice = win_deal(game.player, game.deal_number)
    for played in (game, practice):
        assert [may_study(played, one) for one in (game.player, other, None)] == [1, 0, 0]
    clock.move_to(at("2026-05-11 18:00"), tick=False)
    assert may_study(game, None)


def test_share_gives_figures_and_a_link_but_not_the_deal(client):
    game = declare_won(start(client), moves=77, seconds=185, undos=1)
    assert summary_for(game).share[:2] == (
        "FreeCell daily, 10 May 2026\n★★☆ · 804 points · 3:05 · 77 moves · 1-day streak",
        "/daily/2026-05-10/",
    )
    assert summary_for(win_deal(game.player, game.deal_number)).share[:2] == (
        "FreeCell daily, 10 May 2026 (practice)\n★★★ · 800 points · 1:40 · 90 moves",
        "/daily/2026-05-10/",
    )
    assert summary_for(win_deal(game.player, 17)).share.path == "/deal/17/"


@pytest.mark.parametrize("day", [YESTERDAY, TODAY, TOMORROW])
def test_a_shared_link_has_a_preview_with_a_picture(day):
    crawler = Client()
    page = crawler.get(f"/daily/{day}/").text
    tags = dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page))
    assert tags["title"] == f"FreeCell daily, {day.day} May 2026"
    assert tags["image"].startswith("http://testserver/")
    picture = Image.open(BytesIO(crawler.get(tags["image"]).content))
    assert picture.size == (int(tags["image:width"]), int(tags["image:height"]))


def test_a_guest_with_a_streak_is_told_of_accounts_once(client, clock):
    game = start(client)
    assert client.post("/stats/account-note/").status_code == 204
    declare_won(game)
    assert "A free account" in client.post("/stats/account-note/").text
    clock.shift(timedelta(days=1))
    declare_won(start(client, TOMORROW))
    assert client.post("/stats/account-note/").status_code == 204


def test_the_daily_and_the_summary_give_the_difficulty(client):
    rating = difficulty_of(deal_of(TODAY)).capitalize()
    assert f'<span class="badge">{rating}</span>' in client.get("/daily/").text
    summary = summary_for(win_deal(new_player(), 617))
    page = render_to_string("progress/summary.html", {"summary": summary})
    assert f"· {difficulty_of(617).capitalize()}" in page


@pytest.mark.parametrize("days_later", [0, 5])
def test_an_earlier_daily_is_summed_up_with_the_streak_of_its_day(client, clock, days_later):
    games = []
    for day in range(3):
        clock.move_to(at(f"2026-05-1{day} 12:00"), tick=False)
        games.append(declare_won(start(client, TODAY + timedelta(days=day))))
    clock.shift(timedelta(days=days_later))

    for streak, game in enumerate(games, start=1):
        for page in f"/games/{game.pk}/", f"/daily/{game.daily_date}/":
            assert set(re.findall(r"(\d+)-day streak", client.get(page).text)) == {str(streak)}
