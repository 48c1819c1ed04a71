"""A request during which its player is deleted or merged gets the answer of a moment later."""

from functools import partial
from uuid import uuid4

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.models import Player, SignUp, User
from accounts.players import PLAYER_COOKIE
from accounts.signup.waiting import open_account
from core.models import Mail
from games.models import Game
from games.players.deletion import delete_player
from games.players.merge import merge_guest
from leaderboards.models import Report
from tests.support.members import (
    PASSWORD,
    assert_bands_count_the_standings,
    confirmed_member,
    member,
    sign_in,
    sign_up,
    signed_in_as,
)
from tests.support.racing import interrupt, interrupt_everywhere
from tests.support.uploading import actions, upload_fields
from tests.support.winning import begin, first_move, win_deal

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(not settings.TEST_ON_POSTGRES, reason="It watches the locks in Postgres"),
]


def guest_in(client):
    client.post("/settings/", {"sound": "on"})
    return Player.objects.latest("pk")


def upload(client, game_id, fields):
    client.get("/help/")
    headers = {"X-Player": client.cookies[PLAYER_COOKIE].value}
    return partial(client.post, f"/games/{game_id}/upload/", fields, headers=headers)


def a_first_move(client, player):
    return upload(client, uuid4(), upload_fields(0, actions(first_move(1))) | {"deal": 1})


def a_later_move(client, player):
    game = begin(player, 1)
    return upload(client, game.id, upload_fields(game.version, actions("undo")))


def a_report(client, player):
    return partial(client.post, f"/players/{member().pk}/report/", {"reason": "offensive"})


def a_reset(client, player):
    return partial(Client().post, "/accounts/password/reset/", {"email": player.user.email})


def a_daily(client, player):
    return partial(client.post, f"/daily/{timezone.now().date()}/start/")


def form(path, **fields):
    return lambda client, player: partial(client.post, path, fields)


NEW = "five free cells"
SIGN_IN = "/accounts/login/"
# What is asked, and the status and the start of the redirect for somebody who is deleted already.
REQUESTS = {
    "first move": (a_first_move, 403, ""),
    "later move": (a_later_move, 403, ""),
    "setting": (form("/settings/", light="off"), 204, ""),
    "daily": (a_daily, 302, "/games/"),
    "report": (a_report, 302, "/players/"),
    "name": (form("/accounts/name/", display_name="Renamed"), 302, SIGN_IN),
    "listing": (form("/accounts/listing/", opt_out="on"), 302, SIGN_IN),
    "reminder": (form("/reminders/", hour=9), 302, SIGN_IN),
    "address": (form("/accounts/email/", email="new@example.com", action_add=""), 302, SIGN_IN),
    "password": (
        form("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW, password2=NEW),
        302,
        SIGN_IN,
    ),
    "reset": (a_reset, 302, "/accounts/password/reset/done/"),
    "deletion": (form("/accounts/delete/", understood="on"), 302, "/stats/"),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_that_races_the_accounts_deletion(name):
    prepare, status, onward = REQUESTS[name]
    players = []

    def arrange():
        cache.clear()
        client, player = Client(), confirmed_member()
        players.append(player)
        sign_in(client, player.user.email)
        client.post("/settings/", {"sound": "on"})  # The day's first write renews the session.
        return prepare(client, player), partial(delete_if_there, player)

    answers = []
    for response in interrupt_everywhere(arrange):
        answers.append((response.status_code, response.get("Location", "")))
        assert not User.objects.filter(pk=players[-1].user_id).exists()
        assert not Mail.objects.filter(owner=players[-1].pk).exists()

    assert answers[0][0] == status
    assert answers[0][1].startswith(onward)
    assert all(status < 500 for status, _ in answers)


def delete_if_there(player):
    if Player.objects.filter(pk=player.pk).exists():
        delete_player(player)


def test_a_sign_in_that_races_the_accounts_deletion_leaves_the_guest_their_game():
    visits = []

    def arrange():
        cache.clear()
        client, player = Client(), confirmed_member()
        visits.append((client, begin(guest_in(client), 1)))
        return partial(sign_in, client, player.user.email), partial(delete_player, player)

    for response in interrupt_everywhere(arrange):
        client, game = visits[-1]
        assert signed_in_as(client) is None
        if response.status_code == 302:  # It won, so the game was the account's, and went with it.
            assert not Game.objects.filter(pk=game.pk).exists()
        else:
            assert "not correct" in response.text
            assert client.get(f"/games/{game.pk}/").status_code == 200


def signed_up(client):
    """A guest, and a way to confirm their sign-up from another device."""
    guest = guest_in(client)
    sign_up(client, name=f"Guest {guest.pk}", email=f"guest-{guest.pk}@example.com")
    waiting = SignUp.objects.get(guest=guest)
    return guest, partial(open_account, waiting, [waiting])


def test_the_sign_in_after_a_confirmation_races_the_deletion(client, confirmation_required):
    _, confirm = signed_up(client)
    user = confirm()

    response = interrupt(
        partial(client.get, "/accounts/"),
        partial(delete_player, user.player),
        when=lambda queries: 'SET "last_login"' in queries[-1],
    )

    assert response.status_code == 200
    assert signed_in_as(client) is None


def is_a_lock(queries):
    return "FOR NO KEY UPDATE" in queries[-1]


@pytest.mark.parametrize("move", [a_first_move, a_later_move])
def test_a_move_that_races_the_merge_is_told_to_wait(client, confirmation_required, move):
    guest, confirm = signed_up(client)

    response = interrupt(move(client, guest), confirm, when=is_a_lock)

    assert (response.status_code, response.json()) == (403, {"otherPlayer": "member"})


def test_a_setting_that_races_the_merge_is_the_accounts(client, confirmation_required):
    _, confirm = signed_up(client)

    change = partial(client.post, "/settings/", {"light": "off"})
    assert interrupt(change, confirm, when=is_a_lock).status_code == 204

    assert not Player.objects.get().preferences.light


def test_a_guest_who_has_just_been_merged_is_not_told_that_all_is_deleted(client):
    guest, account = guest_in(client), member()

    delete = partial(client.post, "/accounts/delete/", {"understood": "on"}, follow=True)
    response = interrupt(delete, partial(merge_guest, guest, account), when=is_a_lock)

    assert "has been deleted" not in response.text


def test_a_report_made_during_the_merge_is_not_lost(client):
    guest, account = guest_in(client), member()

    interrupt(
        partial(merge_guest, guest, account),
        a_report(client, guest),
        when=lambda queries: any('UPDATE "leaderboards_report"' in sql for sql in queries[:-1]),
    )

    assert Report.objects.count() == 1


def test_a_deletion_is_not_undone_by_a_row_added_behind_it(client):
    player = member()
    win_deal(player, 1)
    responses = []

    def report():
        responses.append(client.post(f"/players/{player.pk}/report/", {"reason": "offensive"}))

    interrupt(
        partial(delete_player, player),
        report,
        when=lambda queries: queries[-1].startswith('DELETE FROM "accounts_player"'),
    )

    assert responses[0].status_code == 404
    assert not User.objects.exists()
    assert_bands_count_the_standings()


def test_a_fault_that_is_no_race_is_tried_only_twice(client, monkeypatch):
    tries = []

    def fail(*_, **__):
        tries.append(1)
        raise Player.DoesNotExist

    monkeypatch.setattr("games.preferences.views.change_preferences", fail)
    with pytest.raises(Player.DoesNotExist):
        client.post("/settings/", {"light": "off"})
    assert len(tries) == 2
