import re
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.listing import set_opted_out
from games.daily.deals import deal_of
from games.play import start_game
from games.totals import changing_progress
from leaderboards.models import Standing
from leaderboards.upkeep import sweep_lapsed
from tests.support.members import (
    assert_bands_count_the_standings,
    member,
    record,
    shown,
    sign_up,
)
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN

pytestmark = [pytest.mark.django_db, pytest.mark.both_ways]

WEDNESDAY = datetime(2026, 6, 17, 12, tzinfo=UTC)
DEAL = "/leaderboards/deal/617/"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(WEDNESDAY) as clock:
        yield clock


def give_streak(player, days, lapses_in):
    with changing_progress(player, []) as progress:
        progress.daily_streak, progress.daily_streak_until = days, timezone.now() + lapses_in


def test_games_are_ordered_by_score_time_moves_and_who_won_first(client):
    earlier = WEDNESDAY - timedelta(microseconds=1)
    record(member("Later"), 800, seconds=90, moves=50, won_at=WEDNESDAY)
    record(member("Earlier"), 800, seconds=90, moves=50, won_at=earlier)
    record(member("Fewer moves"), 800, seconds=90, moves=49)
    record(member("Quicker"), 800, seconds=89, moves=300)
    record(member("Nought"), 0, seconds=1)
    record(member("Higher"), 1056, seconds=70_000)
    names = ["Higher", "Quicker", "Fewer moves", "Earlier", "Later", "Nought"]
    assert shown(client.get(DEAL)) == list(enumerate(names, 1))


@pytest.mark.parametrize(
    ("query", "scores"),
    [
        ("", [700]),
        ("only=unassisted", []),
        ("only=dark", []),
        ("attempts=any", [900]),
        ("attempts=any&only=unassisted", [750]),
        ("attempts=any&only=dark", [850]),
    ],
)
def test_each_view_of_a_deal_has_the_players_one_fitting_row(client, query, scores):
    player = member()
    record(player, 700, undos=1)
    record(player, 900, hints=1)
    record(player, 850, undos=2, in_the_dark=True)
    record(player, 750)
    record(player, 740)
    record(player, 999, deal=618)
    rows = client.get(f"{DEAL}?{query}").context["rows"]
    assert [row.standing.result.score for row in rows] == scores
    assert_bands_count_the_standings()


def test_a_dailys_board_holds_its_ranked_games_and_no_practice(client):
    today, past = WEDNESDAY.date(), date(2026, 3, 1)
    player = member("A")
    record(player, 600, deal_of(today), daily_date=today)
    record(player, 990, deal_of(today))
    record(member("B"), 700, deal_of(today), daily_date=today, hints=1)
    record(member("C"), 800, deal_of(past), daily_date=past)
    assert shown(client.get("/leaderboards/")) == [(1, "B"), (2, "A")]
    assert shown(client.get("/leaderboards/?only=unassisted")) == [(1, "A")]
    assert shown(client.get("/leaderboards/?day=2026-03-01", follow=True)) == [(1, "C")]


def test_an_open_dailys_number_and_numbered_board_are_kept_back(client, clock):
    number = deal_of(WEDNESDAY.date())
    record(member("Player A"), 600, number, daily_date=WEDNESDAY.date())
    assert f"deal/{number}/" not in client.get("/leaderboards/").text
    assert "Player A" not in client.get(f"/leaderboards/deal/{number}/").text
    clock.shift(timedelta(days=2))
    assert shown(client.get(f"/leaderboards/deal/{number}/")) == [(1, "Player A")]


def test_totals_count_distinct_deals_and_equal_totals_share_a_rank(client):
    a, b, c = member("A"), member("B"), member("C")
    for deal, stars in (1, 1), (1, 2), (500, 1):
        record(a, deal=deal, stars=stars)
    record(b, deal=2, stars=3)
    record(c, deal=501, stars=1)
    assert shown(client.get("/leaderboards/stars/")) == [(1, "A"), (1, "B"), (3, "C")]
    assert shown(client.get("/leaderboards/wins/")) == [(1, "A"), (2, "B"), (2, "C")]
    assert shown(client.get("/leaderboards/table/")) == [(1, "A"), (1, "B")]


def test_the_week_starts_afresh_on_monday(client, clock):
    a, b = member("A"), member("B")
    record(a, deal=1), record(a, deal=2), record(b, deal=1)
    clock.move_to(datetime(2026, 6, 21, 23, 59, tzinfo=UTC))
    assert shown(client.get("/leaderboards/week/")) == [(1, "A"), (2, "B")]
    clock.move_to(datetime(2026, 6, 22, tzinfo=UTC))
    record(b, deal=3)
    assert shown(client.get("/leaderboards/week/")) == [(1, "B")]
    sweep_lapsed()
    assert Standing.objects.filter(board__startswith="week").count() == 1
    assert_bands_count_the_standings()


def test_a_broken_streak_leaves_the_board_at_once_whether_swept_or_not(client, clock):
    give_streak(member("Broken"), 9, timedelta(hours=1))
    give_streak(member("Going"), 3, timedelta(hours=3))
    assert shown(client.get("/leaderboards/streak/")) == [(1, "Broken"), (2, "Going")]
    clock.shift(timedelta(hours=2))
    for _ in "before the sweep", "after it":
        response = client.get("/leaderboards/streak/")
        assert (shown(response), response.context["size"]) == ([(1, "Going")], 1)
        sweep_lapsed()
    assert_bands_count_the_standings()


def test_a_guest_sees_where_they_would_stand_and_nobody_else_does(client, guest):
    record(member("Above"), 900), record(member("Below"), 700)
    record(guest, 800)
    assert "You would be <strong>number 2</strong>" in client.get(DEAL).text
    assert shown(Client().get(DEAL)) == [(1, "Above"), (2, "Below")]
    assert_bands_count_the_standings()


def test_a_guests_wins_are_listed_on_signing_up(client, guest):
    make_moves(start_game(guest, 4), DEAL_4_WIN)
    sign_up(client, "Newcomer")
    assert shown(Client().get("/leaderboards/deal/4/")) == [(1, "Newcomer")]
    assert_bands_count_the_standings()


def test_opting_out_hides_a_player_from_everyone_but_themselves(client):
    player = member("Shy")
    record(player, 900), record(member("Bold"), 800)
    set_opted_out(player, True)
    record(player, 900, deal=1)
    assert shown(client.get(DEAL)) == [(1, "Bold")]
    assert not player.standings.exists()
    client.force_login(player.user)
    assert "You would be <strong>number 1</strong>" in client.get(DEAL).text
    set_opted_out(player, False)
    assert shown(client.get(DEAL)) == [(1, "Shy"), (2, "Bold")]


def test_production_lists_an_account_once_it_is_verified(client, settings):
    settings.FREECELL_PRODUCTION = True
    player = member("A")
    address = EmailAddress.objects.create(user=player.user, email=player.user.email)
    record(player)
    assert shown(client.get(DEAL)) == []
    address.set_verified()
    assert shown(client.get(DEAL)) == [(1, "A")]


@pytest.mark.parametrize("how", ["deleted", "deactivated"])
def test_those_below_move_up_when_an_account_goes(client, how):
    player = member()
    record(player, 900), record(member("Next"), 800)
    if how == "deleted":
        player.user.delete()
    else:
        player.user.is_active = False
        player.user.save()
    assert shown(client.get(DEAL)) == [(1, "Next")]
    assert_bands_count_the_standings()


def test_only_listed_players_get_medals(client, guest):
    for score in 900, 700, 600:
        record(member(), score)
    record(guest, 800)
    page = client.get(DEAL)
    assert [rank for rank, _ in shown(page)] == [1, 2, 2, 3]
    assert re.findall(r"medal-(\d)", page.text) == ["1", "2", "3"]
