import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts import renaming
from accounts.listing import Unlisted, why_unlisted
from accounts.models import Player
from tests.support.members import PASSWORD, member, sign_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client):
    player = member("Player A")
    sign_in(client, player.user.email)
    return player


def rename(client, name):
    return client.post("/accounts/name/", {"display_name": name}, follow=True).text


def test_a_guest_is_invited_to_sign_up_and_cannot_change_an_account(client):
    assert "playing as a guest" in client.get("/accounts/").text
    for url in "/accounts/name/", "/accounts/listing/":
        assert client.post(url, {"display_name": "Ace"}).url == "/accounts/login/"
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "url",
    [
        "",
        "email/",
        "password/change/",
        "password/reset/",
        "reauthenticate/",
        "logout/",
        "3rdparty/",
        "2fa/",
        "2fa/webauthn/",
        "2fa/webauthn/add/",
        "2fa/reauthenticate/",
        "2fa/webauthn/reauthenticate/",
        "confirm-email/expired/",
    ],
)
def test_every_page_is_in_the_sites_frame_and_within_its_security_policy(client, player, url):
    html = client.get(f"/accounts/{url}", follow=True).text
    assert 'class="site-header' in html
    assert " style=" not in html
    assert "<script>" not in html


def test_renaming_frees_the_old_name(client, player):
    assert "Your name is saved" in rename(client, "Игрок")
    assert Player.objects.get().display_name == "Игрок"
    assert member("player a").display_name == "player a"


def test_a_player_can_change_the_case_of_their_own_name(client, player):
    rename(client, "PLAYER A")
    assert Player.objects.get().display_name == "PLAYER A"


def test_a_look_alike_is_refused_and_stays_in_the_field(client, player):
    member("Ace")
    html = rename(client, "ａｃｅ")
    assert "is taken" in html
    assert 'value="ａｃｅ"' in html
    assert Player.objects.get(pk=player.pk).display_name == "Player A"


def test_the_database_refuses_a_look_alike_that_got_past_the_check(player, monkeypatch):
    member("Ace")
    monkeypatch.setattr(renaming, "available_name", lambda typed, player: typed)
    with pytest.raises(ValidationError, match="is taken"):
        renaming.rename(player, "ACE")
    assert player.display_name == Player.objects.get(pk=player.pk).display_name == "Player A"


def test_a_hidden_name_ends_with_a_new_one_and_cannot_come_back(client, player):
    renaming.set_name_hidden(player, True)
    assert "A moderator has hidden this name" in client.get("/accounts/").text
    assert "cannot be used" in rename(client, "player A")
    rename(client, "Player B")
    assert Player.objects.get().public_name == "Player B"
    assert "cannot be used" in rename(client, "Player A")


def test_opting_out_and_in(client, player):
    client.post("/accounts/listing/", {"opt_out": ""})
    assert why_unlisted(Player.objects.get()) is Unlisted.OPTED_OUT
    client.post("/accounts/listing/", {"opt_in": ""})
    assert why_unlisted(Player.objects.get()) is None


@pytest.mark.parametrize("proof", ["password", "code"])
def test_a_sensitive_page_asks_for_proof_unless_the_sign_in_is_fresh(
    client, player, sent_mail, proof
):
    sensitive = "/accounts/2fa/webauthn/add/"
    EmailAddress.objects.create(user=player.user, email=player.user.email, verified=True)
    assert client.get(sensitive).status_code == 200
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert "Confirm that it is you" in client.get(sensitive, follow=True).text
        if proof == "password":
            client.post("/accounts/reauthenticate/", {"password": PASSWORD})
        else:
            assert player.user.email in client.get("/accounts/reauthenticate/code/").text
            asked = {"recipient": player.user.email}
            page = client.post("/accounts/reauthenticate/code/", asked, follow=True)
            assert "Enter your code" in page.text
            code = re.search(r"^[A-Z0-9-]{6,}$", sent_mail()[-1].body, re.MULTILINE)[0]
            client.post("/accounts/reauthenticate/code/confirm/", {"code": code})
        assert client.get(sensitive).status_code == 200
