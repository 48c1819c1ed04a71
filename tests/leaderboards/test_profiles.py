"""Profiles, a won game's rank, and what of a player is public."""

from html import escape

import pytest
from django.test import Client
from django.utils import timezone

from accounts.listing import set_opted_out
from accounts.models import User
from games.daily.deals import deal_of
from games.play import start_game
from leaderboards.made_up import made_up_players, make_up
from leaderboards.moderation import report_name
from tests.support.members import member, record
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN

pytestmark = pytest.mark.django_db

MARKUP = "\"'><img src=x>&lt;{{1}}"
BOARDS = ["", "deal/4/", "deal/4/?attempts=any", "stars/", "table/", "wins/", "week/"]


def test_a_profile_shows_rank_calendar_and_milestones(client):
    list(make_up(players=1, wins=200))
    player = made_up_players().get()
    response = client.get(f"/players/{player.pk}/")
    assert response.context["rank"].name in response.text
    assert response.context["rank"].solved >= 10
    assert response.context["places"] == dict.fromkeys(
        ["stars", "table", "wins", "streak", "win_streak"], 1
    )
    assert 'class="calendar-day won"' in response.text
    assert 'aria-label="Reached"' in response.text


@pytest.mark.parametrize("month", ["0001-01", "9999-12"])
def test_a_month_without_dailies_gives_way_to_one_with(client, month):
    response = client.get(f"/players/{member().pk}/", {"month": month})
    assert 2026 <= response.context["month"].first.year <= timezone.now().year


def test_an_unlisted_profile_is_for_its_owner_alone(client, guest):
    shy = member()
    set_opted_out(shy, True)
    for player_id in shy.pk, guest.pk, 10**30:
        assert Client().get(f"/players/{player_id}/").status_code == 404
        assert Client().get(f"/players/{player_id}/report/").status_code == 404
    assert "Only you can see this page" in client.get(f"/players/{guest.pk}/").text
    client.force_login(shy.user)
    assert "Only you can see this page" in client.get(f"/players/{shy.pk}/").text


def test_a_won_game_shows_its_rank_to_its_player_only(client, guest):
    record(member(), 1200, deal=4), record(member(), 10, deal=4)
    game = start_game(guest, 4)
    url = f"/leaderboards/rank/{game.id}/"
    assert client.get(url).text == ""
    make_moves(game, DEAL_4_WIN)
    assert "You would be" in client.get(url).text
    assert "number 2</strong> of 3" in client.get(url).text
    assert Client().get(url).status_code == 404


def test_a_board_links_to_a_review_except_on_an_open_daily(client):
    player = member()
    game = make_moves(start_game(player, 4), DEAL_4_WIN)
    assert str(game.id) in client.get("/leaderboards/deal/4/").text

    today = timezone.now().date()
    player.results.update(game=None)
    record(player, deal=deal_of(today), daily_date=today, game=game)
    html = client.get("/leaderboards/").text
    assert player.display_name in html
    assert str(game.id) not in html


@pytest.fixture
def marked_up():
    """A member whose name is markup, on the boards."""
    player, today = member(MARKUP, "private@example.com"), timezone.now().date()
    record(player, deal=deal_of(today), daily_date=today)
    make_moves(start_game(player, 4), DEAL_4_WIN)
    return player


def test_markup_in_a_name_stays_text(client, marked_up):
    report_name(member(), marked_up, "offensive")
    client.force_login(User.objects.create_superuser("staff@example.com"))
    pages = [f"/leaderboards/{board}" for board in BOARDS]
    pages += [f"/players/{marked_up.pk}/", f"/players/{marked_up.pk}/report/"]
    pages += [f"/admin/{model}/" for model in ("accounts/player", "leaderboards/report")]
    pages += ["/admin/games/result/"]
    replies = {page: client.get(page).text for page in pages}
    client.force_login(marked_up.user)
    replies["own"] = client.get("/accounts/").text
    for page, html in replies.items():
        assert escape(MARKUP) in html, page
        assert "<img src=x" not in html, page


def test_no_page_or_export_shows_anyone_elses_email_address(client, marked_up):
    viewer = member(email="viewer@example.com")
    record(viewer, deal=4)
    report_name(viewer, marked_up, "offensive")
    report_name(marked_up, viewer, "private")
    client.force_login(viewer.user)

    pages = [f"/leaderboards/{board}" for board in [*BOARDS, "streak/", "deal/"]]
    pages += [f"/players/{marked_up.pk}/", f"/players/{marked_up.pk}/report/", "/accounts/"]
    pages += [f"/review/{marked_up.games.get().id}/", "/accounts/export/"]
    for page in pages:
        response = client.get(page)
        assert response.status_code == 200, page
        body = response.getvalue().decode()
        assert "private@" not in body, page
    assert "viewer@example.com" in body
    assert "offensive" in body
    assert '"private"' not in body, "a report about the viewer belongs to its reporter"
