from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.listing import set_opted_out
from games.play import game_for
from games.players.deletion import delete_player
from leaderboards.bulk import rebuild_leaderboards
from leaderboards.errors import Declined
from leaderboards.matches.attempts import resign
from leaderboards.matches.challenges import rematch
from leaderboards.matches.ending import settle, settle_all_matches
from leaderboards.matches.pairing import MOST_WAITING, start_rated
from leaderboards.matches.ratings import rating_of
from leaderboards.models import Match, Rating, Seat, Standing
from leaderboards.upkeep import sweep_lapsed
from tests.support.matches import client_of, finish, rated, stock
from tests.support.members import assert_bands_count_the_standings, member, record, shown
from tests.support.playing import make_moves, new_player
from tests.support.positions import DEAL_4_WIN
from tests.support.racing import at_once
from tests.support.rated_crowd import rank_correlation, simulate

pytestmark = pytest.mark.django_db
FAR = DEAL_4_WIN[:-3]


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda **span: time_machine.shift(timedelta(**span))


def points(*players):
    return [rating_of(player).points for player in players]


def board():
    return shown(Client().get("/leaderboards/rating/"))


def rated_at(mu):
    return Rating.objects.create(player=member(), mu=mu, sigma=2, games=20).player


def test_two_members_play_at_different_times_and_both_ratings_move(wait):
    ada, bo = member("Ada"), member("Bo")
    first = finish(rated(ada), DEAL_4_WIN)
    assert (points(ada), board()) == ([1000], [])
    wait(hours=3)
    assert "Ada" not in client_of(bo).get("/matches/rated/").text
    second = finish(rated(bo), FAR)
    assert (second.match, second.match.difficulty, second.match.has_light) == (
        first.match,
        "medium",
        False,
    )
    assert points(ada, bo) == [1105, 895]
    assert board() == [(1, "Ada"), (2, "Bo")]
    assert "Provisional" in Client().get("/leaderboards/rating/").text
    assert "from 1,000 to 1,105" in Client().get(f"/players/{ada.pk}/").text
    assert "<strong>1,105</strong> (+105)" in client_of(ada).get(f"/matches/{first.match_id}/").text


def test_a_guest_is_asked_to_sign_up():
    assert "Sign up" in client_of(new_player()).post("/matches/rated/").text
    assert not Match.objects.exists()


def test_pressing_again_resumes_the_game_and_nobody_meets_themselves():
    ada = member()
    first = rated(ada)
    assert rated(ada) == first
    finish(first)
    assert rated(ada).match != first.match


def test_a_game_that_was_left_is_paired_all_the_same_and_rated_once(wait):
    ada, bo = member(), member()
    left = rated(ada)
    make_moves(game_for(ada, left.game_id), FAR)
    wait(minutes=20)
    resign(bo, rated(bo).game_id)  # Whatever was to follow the commit is lost.
    assert points(ada, bo) == [1000, 1000]
    for _ in range(2):
        settle_all_matches()
        settle(left.match_id)
    assert points(ada, bo) == [1105, 895]
    assert [rating.games for rating in Rating.objects.all()] == [1, 1]


def test_the_nearest_rating_is_taken_and_a_far_one_only_after_a_day(wait):
    middle = finish(rated(rated_at(25)))
    wait(minutes=1)
    low, high = (finish(rated(rated_at(mu))) for mu in (10, 32))
    assert Match.objects.count() == 3
    assert rated(rated_at(29)).match == high.match
    wait(days=1, minutes=-2)
    assert rated(rated_at(40)).match not in (low.match, middle.match)
    wait(minutes=2)
    # The one that has waited longest goes first.
    assert [rated(rated_at(60)).match for _ in range(2)] == [middle.match, low.match]


def test_two_members_meet_three_times_a_day_at_most(wait):
    ada, bo = member(), member()
    for _ in range(4):
        finish(rated(ada))
        finish(rated(bo))
    assert [rating_of(each).games for each in (ada, bo)] == [3, 3]
    wait(days=1)
    assert rated(bo).number == 2


def test_waiting_games_have_a_limit():
    ada = member()
    for _ in range(MOST_WAITING):
        finish(rated(ada))
    with pytest.raises(Declined, match="20 rated games waiting"):
        rated(ada)


def test_the_board_holds_listed_members_who_played_in_the_last_30_days(wait):
    ada, bo = member("Ada"), member("Bo")
    set_opted_out(bo, True)
    match = finish(rated(bo)).match
    finish(rated(ada), FAR)
    record(ada)
    assert board() == [(1, "Ada")]
    stock()
    for address in (f"/matches/{match.pk}/", f"/matches/{rematch(ada, match.pk).pk}/", "/matches/"):
        assert "<bdi>Bo" not in client_of(ada).get(address).text

    set_opted_out(bo, False)
    rebuild_leaderboards()
    assert board() == [(1, "Ada"), (2, "Bo")]
    wait(days=30)
    assert board() == []
    sweep_lapsed()
    assert not Standing.objects.filter(board="rating").exists()
    assert_bands_count_the_standings()


def test_a_deleted_opponent_takes_no_rating_away_and_leaves_no_game_waiting():
    ada, bo = member("Ada"), member("Bo")
    for _ in range(3):
        finish(rated(bo))
    finish(rated(ada), FAR)
    playing = rated(ada)
    delete_player(bo)
    assert points(ada) == [1105]
    assert finish(playing, FAR).points_after > 1105
    assert rated(ada).number == 1
    assert board() == [(1, "Ada")]
    assert_bands_count_the_standings()


def test_ratings_come_to_follow_strength():
    """The benchmark's simulation, made small."""
    assert rank_correlation(simulate(16, 12, luck=0.25, seed=1)) > 0.7


def test_pairings_queries_do_not_grow_with_the_games_that_wait():
    def queries_with(waiting):
        Match.objects.bulk_create(
            Match(is_rated=True, waiting_mu=25, board=board) for _ in range(waiting)
        )
        player = member()
        with CaptureQueriesContext(connection) as queries:
            assert start_rated(player).number == 2
        return len(queries)

    board = rated(member()).match.board
    assert queries_with(1) == queries_with(200)


@pytest.mark.both_ways
def test_pairing_and_rating_are_safe_against_requests_at_once(transactional_db):
    players = [member() for _ in range(4)]
    stock(4)
    seats = at_once(
        *(lambda player=player: start_rated(player) for player in [*players, players[0]])
    )
    assert seats[0] == seats[-1]
    assert [match.seats.count() for match in Match.objects.all()] == [2, 2]

    ends = [lambda seat=seat: resign(seat.player, seat.game_id) for seat in seats]
    at_once(*ends, settle_all_matches)
    assert [rating_of(player).games for player in players] == [1] * 4
    assert not Seat.objects.filter(awaits_settling=True).exists()
    assert_bands_count_the_standings()


@pytest.mark.both_ways
def test_two_who_take_each_others_games_at_once_meet_no_more_than_allowed(transactional_db):
    ada, bo = member(), member()
    for _ in range(3):
        finish(rated(ada))
        finish(rated(bo))
    finish(rated(ada))
    finish(rated(bo))
    Match.objects.filter(pk=Match.objects.exclude(paired_at=None)[0].pk).update(
        paired_at=timezone.now() - timedelta(days=2)
    )
    stock(2)
    seats = at_once(lambda: start_rated(ada), lambda: start_rated(bo))
    assert sorted(seat.number for seat in seats) == [1, 2]
