"""What the table's page says of the daily and the streak, and what surrounds the cards."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.template.loader import render_to_string

from accounts.models import Player
from accounts.players import GUEST_COOKIE
from games.board import longest_run
from games.engine import Position
from games.engine.deals import deal
from games.table.pages import offline_table
from games.table.today import today_of
from tests.support.playing import new_player
from tests.support.studied_games import guest_cookie
from tests.support.winning import begin, begin_daily, declare_won, win_daily

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 5, 10, 12, tzinfo=UTC)
DAY = timedelta(days=1)


def shown(page):
    found = re.search(r'id="today".*?data-state="(\w+)".*?id="streak">(\d*)<', page, re.DOTALL)
    return found.groups()


def test_a_visitor_has_not_begun_and_is_not_stored(client, django_assert_num_queries):
    assert shown(client.get("/deal/1/").text) == ("new", "0")
    assert not Player.objects.exists()
    with django_assert_num_queries(0):
        today_of(None)


def test_the_offline_table_claims_nothing():
    assert shown(offline_table()) == ("unknown", "")


def test_the_state_and_the_streak_follow_the_player_s_own_day(client, time_machine):
    time_machine.move_to(NOON)
    player = new_player()
    client.cookies[GUEST_COOKIE] = guest_cookie(player)
    game = begin_daily(player, "Asia/Tokyo")
    assert shown(client.get("/deal/1/").text) == ("playing", "0")
    declare_won(game)
    assert shown(client.get("/deal/1/").text) == ("won", "1")

    time_machine.shift(timedelta(hours=4))  # It is tomorrow in Tokyo.
    assert shown(client.get("/deal/1/").text) == ("new", "1")
    time_machine.shift(DAY)
    assert shown(client.get("/deal/1/").text) == ("new", "0")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=["yesterday first", "today first"])
def test_the_streak_foretold_for_a_win_is_the_one_that_follows(time_machine, order):
    time_machine.move_to(NOON)
    player = new_player()
    for _ in range(2):
        win_daily(player)
        time_machine.shift(DAY)
    games = [begin_daily(player)]
    time_machine.shift(timedelta(hours=13))  # Yesterday's daily is in its grace.
    games.append(begin_daily(player))

    for game in (games[index] for index in order):
        before = today_of(player)
        (foretold,) = (each for each in before["unwon"] if str(game.daily_date) in each["link"])
        assert foretold["isToday"] == (game is games[1])
        declare_won(game)
        assert today_of(player)["streak"] == max(foretold["streak"], before["streak"])
    assert today_of(player)["streak"] == 4


def test_the_menu_is_in_order_of_use(client):
    menu = client.get("/deal/1/").text.partition('<nav class="menu-links"')[2]
    wanted = ["/daily/", "/leaderboards/", "Puzzles from your", "/learn/", "Sign in", "Copy link"]
    assert sorted(wanted, key=menu.index) == wanted
    assert re.search(r'href="(.*?)"', menu)[1] == "/daily/"


def test_a_newcomer_is_offered_the_lessons(client):
    assert 'New to FreeCell? <a href="/learn/"' in client.get("/").text


@pytest.mark.parametrize(
    ("board", "run"),
    [
        (str(deal(1)), 5),
        ("KC KD - - | KH | KS | QC | QD | QH | QS | JC | -", 6),
        ("- - - - | KC | - | - | - | - | - | - | -", 13),
    ],
)
def test_the_longest_run_is_never_more_than_king_to_ace(board, run):
    assert longest_run(Position.parse(board)) == run


def test_a_table_from_version_1_gets_only_the_figures_that_it_knows():
    scene = {"game": begin(new_player(), 1)}
    stats = render_to_string("table/stats.html", {"scene": scene})
    assert re.findall(r'data-stat="(\w+)"', stats) == ["deal", "moves", "par"]
    assert "<button" not in stats
