import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User
from accounts.players import player_of
from tests.support.clock import at
from tests.support.playing import new_player
from tests.support.winning import begin, win_daily, win_deal

PAGES = ("/table/", "/stats/", "/history/")


@pytest.fixture
def player(db, client, time_machine):
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    user = User.objects.create_user("member@example.com")
    client.force_login(user)
    return player_of(user)


def figures(page):
    return dict(re.findall(r"<dt>([^<]+)</dt><dd>([^<]+)</dd>", page.text))


@pytest.mark.parametrize("url", PAGES)
def test_a_visitor_sees_each_page_and_is_not_stored(db, client, url):
    assert client.get(url).status_code == 200
    assert not Player.objects.exists()


def test_statistics_and_their_chart(client, player, time_machine):
    plays = [
        lambda: win_deal(player, 1, moves=80, seconds=200),
        lambda: win_deal(player, 2, moves=110, seconds=65),
        lambda: begin(player, 3),
        lambda: begin(player, 11982),
        lambda: win_deal(player, 4),
        lambda: begin(player, 5),
    ]
    for play in plays:
        time_machine.shift(timedelta(minutes=1))
        play()
    page = client.get("/stats/")
    assert figures(page) == {
        **{"Played": "5", "Won": "3", "Abandoned": "1", "Win rate": "75%", "Win streak": "1"},
        **{"Best time": "1:05", "Fewest moves": "80", "Longest win streak": "2"},
        **{"Daily streak": "0", "Longest daily streak": "0"},
        **{"Score": "789", "Time": "2:02", "Moves": "93", "Your last 3 wins": "46 over par"},
    }
    assert re.findall(r"<title>(Deal[^<]+)", page.text) == [
        "Deal 1: 800 points",
        "Deal 2: 767 points",
        "Deal 3: abandoned",
        "Deal 4: 800 points",
    ]


def test_the_calendar_marks_the_days_won(client, player, time_machine):
    win_daily(player)
    time_machine.shift(timedelta(days=30))
    win_daily(player)

    def marked(url):
        return re.findall(r'calendar-day won" href="/daily/([\d-]+)/', client.get(url).text)

    assert marked("/table/") == marked("/table/?month=9999-12") == ["2026-06-09"]
    assert marked("/table/?month=2026-05") == ["2026-05-10"]
    assert marked("/table/?month=0001-01") == []


def test_history_is_paged_and_filtered_and_names_a_daily_by_its_date(client, player, time_machine):
    for number in range(1, 27):
        win_deal(player, number)
        time_machine.shift(timedelta(minutes=1))
    daily = win_daily(player)
    win_deal(new_player(), 99)

    def deals(query):
        return re.findall(r'href="/deal/(\d+)/', client.get(f"/history/{query}").text)

    assert deals("") == [str(number) for number in range(26, 2, -1)]
    assert deals("?page=2") == deals("?page=" + "9" * 40) == ["2", "1"]
    assert deals("?show=abandoned") == deals("?show=dailies") == []
    assert list(client.get("/history/?show=dailies").context["page"]) == [daily]


@pytest.mark.parametrize("url", ["/table/?month=May", "/daily/?month=%00", "/history/?show=%00"])
def test_a_query_that_means_nothing_is_not_found(db, client, url):
    assert client.get(url).status_code == 404


@pytest.mark.parametrize("url", PAGES)
def test_queries_do_not_grow_with_the_games_played(client, player, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(url)
        return len(captured)

    win_deal(player, 1)
    queries()
    with_one = queries()
    for number in range(2, 8):
        begin(player, number + 10)
        win_deal(player, number)
    assert queries() == with_one


def test_only_its_player_can_poll_a_summary(client, player):
    url = f"/games/{win_deal(new_player(), 1).pk}/score/"
    assert client.get(url).status_code == 404
    client.logout()
    assert client.get(url).status_code == 404
