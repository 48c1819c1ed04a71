"""Averages, the trend against par, and the deal that the deal table suggests."""

import re

import pytest

from games.deals import par_of
from games.models import Deal, Result
from games.play import start_game
from games.progress.averages import statistics_of
from games.progress.trend import CHARTED_WINS, ParWin, Trend
from games.totals import progress_of
from tests.support.members import record
from tests.support.playing import new_player
from tests.support.studied_games import LOSES_TIGHT_SPOT, TIGHT_SPOT, left_game, play_as
from tests.support.winning import begin, win_deal

pytestmark = pytest.mark.django_db

EASY, MEDIUM, HARD = 2, 3, 1


@pytest.fixture
def player(client):
    player = new_player()
    play_as(client, player)
    return player


def split(player):
    return {
        difficulty: (row.won, row.ended, row.win_rate, row.score, row.seconds, row.moves)
        for difficulty, row in statistics_of(player).by_difficulty
        if row.ended
    }


def trend_of(*over_par):
    return Trend([ParWin(Result(moves=50 + moves), 50) for moves in over_par])


def test_without_a_win_there_is_no_average_and_no_trend(client, player):
    assert "Averages" not in client.get("/stats/").text
    begin(player, EASY), begin(player, HARD)
    page = client.get("/stats/").text
    assert split(player) == {"easy": (0, 1, 0, None, None, None)}
    assert "0 of 1" in page
    assert "against par" not in page
    assert "None" not in page


def test_one_win_is_its_own_average(client, player):
    win_deal(player, EASY, moves=par_of(EASY), seconds=0)
    assert split(player) == {"easy": (1, 1, 100, 1100 - 2 * par_of(EASY), 0, par_of(EASY))}
    page = client.get("/stats/").text
    assert "<dt>Your last win</dt><dd>On par</dd>" in page
    assert "<dt>Time</dt><dd>0:00</dd>" in page


def test_the_split_holds_every_game_that_counts_and_no_other(player):
    win_deal(player, EASY, moves=80, seconds=100)
    win_deal(player, EASY, moves=85, seconds=200)
    begin(player, EASY)
    begin(player, 11982)
    begin(player, MEDIUM)
    win_deal(player, 40_000, moves=100)
    win_deal(player, 50_000, moves=110)
    Deal.objects.update_or_create(number=40_000, defaults={"par": 60, "fewest_cells": 4})
    left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT, player)
    start_game(player, HARD)
    win_deal(new_player(), HARD)

    assert split(player) == {
        "easy": (2, 3, 67, 805, 150, 83),
        "medium": (0, 1, 0, None, None, None),
        "expert": (1, 1, 100, 780, 100, 100),
        None: (1, 1, 100, 760, 100, 110),
    }
    statistics, progress = statistics_of(player), progress_of(player)
    overall = statistics.overall
    assert (overall.won, overall.abandoned, overall.moves) == (progress.won, progress.abandoned, 94)
    assert [win.over_par for win in statistics.trend.wins] == [39, 44, 40]


def test_many_wins_take_four_queries_and_only_the_latest_are_charted(
    client, player, django_assert_num_queries
):
    for n in range(CHARTED_WINS + 5):
        Deal.objects.create(number=40_000 + n, par=50, fewest_cells=2)
        record(player, deal=40_000 + n, moves=80 - n)
    with django_assert_num_queries(4):
        trend = statistics_of(player).trend
    assert [win.over_par for win in trend.wins] == list(range(25, -5, -1))
    assert "you have improved by 10 moves a game" in client.get("/stats/").text


@pytest.mark.parametrize(
    ("over_par", "compared"),
    [
        ([-3], (1, -3, None)),
        ([1, 2, 3, 4, 5], (5, 3, None)),
        ([99, 9, 9, 9, -2, -2, -2], (3, -2, 9)),
        ([99] * 5 + [1] * 10 + [4] * 10, (10, 4, 1)),
    ],
)
def test_the_latest_wins_are_compared_with_as_many_before(over_par, compared):
    assert trend_of(*over_par).comparison == compared


@pytest.mark.parametrize("over_par", [[0], [-20], [10], [3, -12, 0, 9_000], [7] * CHARTED_WINS])
def test_every_bar_shows_on_its_side_of_par_and_within_the_chart(over_par):
    trend = trend_of(*over_par)
    par = dict(trend.gridlines)[0]
    assert 3 <= len(trend.gridlines) <= 7
    for bar, moves in zip(trend.bars, over_par, strict=True):
        assert 0 <= bar.top < bar.top + bar.height <= 100
        assert 0 <= bar.left < bar.left + bar.width <= 100
        assert (bar.top < par) == (moves >= 0)


def test_the_deal_table_points_a_novice_to_the_easiest_unsolved_deal(client, player):
    def suggested():
        page = client.get("/table/").text
        return int(re.search(r"Play deal (\d+)", page)[1]), "easiest" in page

    assert suggested() == (8, True)
    record(player, deal=8)
    assert suggested() == (59, True)
    for number in range(60, 69):
        record(player, deal=number)
    assert suggested() == (1, False)
