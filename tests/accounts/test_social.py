"""Signing in with a provider, against a stand-in for GitHub on this machine."""

import pytest
from django.test import Client

from accounts.listing import is_listed
from accounts.models import Player
from tests.support.github import continue_with_github
from tests.support.mail_server import code_in
from tests.support.members import member, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


def test_no_provider_is_offered_without_its_keys(client):
    assert "Continue with" not in client.get("/accounts/login/").text


@pytest.mark.parametrize("url", ["/accounts/login/", "/accounts/signup/"])
def test_a_configured_provider_is_offered(client, github, url):
    button = client.get(url).text.partition('action="/accounts/github/login/')[2]
    assert 'name="csrfmiddlewaretoken"' in button.partition("Continue with GitHub")[0]
    assert "Continue with GitHub" in button


def test_a_newcomer_chooses_a_name_and_is_known_the_next_time(
    client, github, confirmation_required
):
    member("Taken")
    form = continue_with_github(client)
    assert "Choose your name" in form.text
    assert "Private Name" not in form.text

    url, email = form.request["PATH_INFO"], "one@example.com"
    assert "is taken" in client.post(url, {"display_name": "TAKEN", "email": email}).text
    client.post(url, {"display_name": "Player A", "email": email})
    player = Player.objects.get(display_name="Player A")
    assert is_listed(player)
    assert "Disconnect" in client.get("/accounts/3rdparty/").text

    assert continue_with_github(Client()).context["player"] == player


def test_an_address_that_the_provider_does_not_vouch_for_is_confirmed_by_mail(
    client, github, confirmation_required, sent_mail
):
    url, email = continue_with_github(client).request["PATH_INFO"], "other@example.com"
    client.post(url, {"display_name": "Player A", "email": email})
    assert signed_in_as(client) is None
    client.post("/accounts/confirm-email/", {"code": code_in(sent_mail(email)[0])})
    assert signed_in_as(client) == email
    assert continue_with_github(Client()).context["user"].email == email


def test_anothers_waiting_sign_up_neither_blocks_nor_gains(client, github, confirmation_required):
    intruder = Client()
    sign_up(intruder, "Intruder", "one@example.com")
    url = continue_with_github(client).request["PATH_INFO"]
    client.post(url, {"display_name": "Player A", "email": "one@example.com"})
    assert (signed_in_as(client), signed_in_as(intruder)) == ("one@example.com", None)
