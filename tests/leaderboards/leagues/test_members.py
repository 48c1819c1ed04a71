from itertools import pairwise
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.test import Client

from accounts.models import Player, RefusedName
from accounts.renaming import rename, set_name_hidden
from games.players.deletion import delete_player
from games.players.merge import merge_guest
from leaderboards.errors import Declined
from leaderboards.leagues import members
from leaderboards.leagues.members import MOST_LEAGUES, join_league, members_of
from leaderboards.models import League, Membership, Report, Seat
from leaderboards.moderation import uphold
from leaderboards.views.leagues import NEW_LEAGUES
from leaderboards.views.shared import NICKNAMES
from tests.support.matches import challenge, client_of, league_of
from tests.support.members import member, sign_up
from tests.support.playing import new_player
from tests.support.racing import at_once

pytestmark = pytest.mark.django_db


def names(league):
    return [each.name for each in members_of(league)]


def owner_of(league):
    return league.members.get(is_owner=True).player


def link(league):
    return f"/join/league/{league.token}/"


def test_guests_make_and_join_a_league_and_stay_in_on_signing_up(client):
    page = client.post("/leagues/", {"name": "  The   office ", "nickname": "Ada"}, follow=True)
    invite = urlsplit(page.context["invitation"].link).path
    league, newcomer = League.objects.get(), Client()
    assert league.name == "The office"
    assert "Join the league" in newcomer.get(invite).text
    assert Player.objects.count() == 1

    for _ in range(2):
        assert newcomer.post(invite, {"nickname": "Bo"}).url == f"/leagues/{league.pk}/"
    sign_up(newcomer, name="Robert")
    assert names(league) == ["Ada", "Bo"]
    assert newcomer.get(invite, follow=True).context["mine"].player.display_name == "Robert"


def test_a_form_that_is_sent_twice_makes_one_league(client):
    form = {"name": "Family", "id": uuid4()}
    assert client.post("/leagues/", form).url == client.post("/leagues/", form).url
    client.post("/leagues/", form | {"name": "Club"})
    Client().post("/leagues/", form)
    assert [names(league) for league in League.objects.all()] == [["Player 1"]] * 3


def test_the_links_preview_names_nobody(client):
    head = client.get(link(league_of(member("Ada")))).text.split("</head>")[0]
    assert 'og:title" content="You are invited to a FreeCell league"' in head
    assert "og:image" in head
    assert "Ada" not in head
    assert "office" not in head


@pytest.mark.parametrize(
    ("nickname", "cause"),
    [
        ("ＡＤＡ", "Someone here has that name"),
        ("x" * 25, "at most 24"),
        ("bo@example.com", "email address"),
        ("a\u202eb", "U+202E"),
        ("Name hidden", "cannot be used"),
        ("Rude", "cannot be used"),
    ],
)
def test_a_nickname_follows_the_rules_for_names(client, nickname, cause):
    RefusedName.objects.create(key="rude")
    league = league_of(member("Ada"))
    page = client.post(link(league), {"nickname": nickname})
    assert page.status_code == 400
    assert cause in page.text
    assert f'value="{nickname}"' in page.text
    assert names(league) == ["Ada"]


def test_names_stay_text(client):
    client.post("/leagues/", {"name": '<b>"x"</b>', "nickname": "<i>'y'</i>"})
    league = League.objects.get()
    for path in ("", f"{league.pk}/", f"{league.pk}/members/", f"{league.pk}/leave/"):
        text = client.get(f"/leagues/{path}").text
        assert "&lt;b&gt;" in text
        assert "<b>" not in text
        assert "<i>" not in text


def test_a_member_goes_by_their_display_name_as_it_changes():
    ada = member("Ada")
    league = league_of(member("Bo"))
    join_league(ada, league.token, " Ada ")
    rename(ada, "Adeline")
    assert names(league) == ["Bo", "Adeline"]
    set_name_hidden(ada, True)
    assert names(league) == ["Bo", "Name hidden"]


def test_the_owner_renames_removes_replaces_hands_over_and_deletes():
    ada, bo, cy = member("Ada"), member("Bo"), member("Cy")
    league = league_of(ada, bo, cy)
    client, base, old_link = client_of(ada), f"/leagues/{league.pk}/", link(league)
    client.post(f"{base}members/", {"name": "Club"})
    match = challenge(bo, cy, within=bo.memberships.get())

    assert "Remove <bdi>Bo</bdi>?" in client.get(f"{base}members/2/remove/").text
    client.post(f"{base}members/2/remove/")
    assert "no longer in the league" in client.post(f"{base}members/2/remove/", follow=True).text
    assert "You were removed" in client_of(bo).post(old_link).text
    for path in (base, f"/matches/{match.pk}/"):
        assert "You were removed" in client_of(bo).get(path).text
    assert names(league) == ["Ada", "Cy"]
    assert Seat.objects.get().player == cy

    client.post(f"{base}new-link/")
    league.refresh_from_db()
    assert "no longer works" in Client().post(old_link).text
    client_of(bo).post(link(league))
    assert (league.name, names(league)) == ("Club", ["Ada", "Cy", "Bo"])

    client.post(f"{base}members/3/hand-over/")
    assert "Only the league’s owner" in client.post(f"{base}delete/", follow=True).text
    client_of(cy).post(f"{base}delete/")
    assert not League.objects.exists()


@pytest.mark.parametrize("going", [members.leave_league, lambda player, _: delete_player(player)])
def test_the_longest_standing_member_takes_over_and_the_last_takes_the_league_along(going):
    players = [member(), new_player(), member()]
    league = league_of(*players)
    for leaver, heir in pairwise(players):
        going(leaver, league.pk)
        assert owner_of(league) == heir
    going(players[-1], league.pk)
    assert not League.objects.exists()


def test_a_merge_keeps_the_earlier_place_and_the_ownership():
    guest, ada, bo = new_player(), member("Ada"), member("Bo")
    shared, own = league_of(guest, bo, ada), league_of(guest, name="Club")
    merge_guest(guest, ada)
    assert (names(shared), names(own)) == (["Ada", "Bo"], ["Ada"])
    assert owner_of(shared) == owner_of(own) == ada


def test_the_limits(monkeypatch, client):
    player = new_player()
    for _ in range(MOST_LEAGUES):
        league_of(player)
    with pytest.raises(Declined, match="20 leagues at most"):
        league_of(player)
    assert League.objects.count() == MOST_LEAGUES

    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    assert "is full" in client.post(link(league_of(member(), member()))).text
    open_link = link(league_of(member()))
    for allowance, path in [(NEW_LEAGUES, "/leagues/"), (NICKNAMES, open_link)]:
        allowance.spend("127.0.0.1", allowance._limit() + 1)
        assert client.post(path, {"name": "More"}).status_code == 429


def test_nicknames_and_a_leagues_name_are_reported_and_hidden():
    guest, ada = new_player(), member("Ada")
    league = league_of(guest, ada, name="Rude league")
    members.change_nickname(guest, league.pk, "Rude")
    match = challenge(guest, ada, nickname="rude")
    for path in (
        f"leagues/{league.pk}",
        f"leagues/{league.pk}/members/1",
        f"matches/{match.pk}/players/1",
    ):
        client_of(ada).post(f"/{path}/report/", {"reason": "offensive"})
    assert [report.name for report in Report.objects.order_by("pk")] == [
        "Rude league",
        "Rude",
        "rude",
    ]

    for report in Report.objects.order_by("pk")[:2]:
        uphold(report)
    for path in ("/leagues/", f"/leagues/{league.pk}/", f"/matches/{match.pk}/", "/matches/"):
        text = client_of(ada).get(path).text
        assert "Name hidden" in text
        assert "rude" not in text.lower()
    assert not Report.objects.filter(is_open=True).exists()


@pytest.mark.both_ways
def test_joining_at_once_neither_overfills_a_league_nor_shares_a_name(
    transactional_db, monkeypatch
):
    monkeypatch.setattr(members, "MOST_MEMBERS", 3)
    league = league_of(member("Ada"))

    def joining(nickname):
        client = Client()
        return lambda: client.post(link(league), {"nickname": nickname}).status_code

    assert sorted(at_once(joining("Bo"), joining("bo"))) == [302, 400]
    assert at_once(joining("Cy"), joining("Di")).count(302) == 1
    assert Membership.objects.count() == 3
