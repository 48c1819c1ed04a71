"""Signing in with a provider, against a stand-in for GitHub on this machine."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from threading import Thread
from types import ModuleType
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.providers import registry
from django.test import Client
from django.urls import include, path

from accounts.listing import is_listed
from accounts.models import Player
from config.urls import urlpatterns
from tests.support.mail_server import code_in
from tests.support.members import member, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

GITHUB = "allauth.socialaccount.providers.github"
REPLIES = {
    "/token": {"access_token": "token"},
    "/user": {"id": 7, "login": "private-login", "name": "Private Name"},
    "/emails": [{"email": "one@example.com", "primary": True, "verified": True}],
}


class GitHub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(REPLIES[self.path]).encode())

    do_POST = do_GET  # noqa: N815


@pytest.fixture
def github(settings, monkeypatch):
    keys = {"client_id": "our-id", "secret": "our-secret"}
    settings.SOCIALACCOUNT_PROVIDERS = {"github": {"APPS": [keys]}}
    provider = import_module(f"{GITHUB}.provider").GitHubProvider
    monkeypatch.setitem(registry.provider_map, "github", provider)
    settings.ROOT_URLCONF = ModuleType("urls")
    settings.ROOT_URLCONF.urlpatterns = [*urlpatterns, path("accounts/", include(f"{GITHUB}.urls"))]

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), GitHub) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        for name, page in ("access_token", "token"), ("profile", "user"), ("emails", "emails"):
            monkeypatch.setattr(provider.oauth2_adapter_class, f"{name}_url", f"{url}/{page}")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield
        server.shutdown()


def continue_with_github(client):
    asked = parse_qs(urlsplit(client.post("/accounts/github/login/").url).query)
    assert asked["client_id"] == ["our-id"]
    reply = {"code": "code", "state": asked["state"][0]}
    return client.get("/accounts/github/login/callback/", reply, follow=True)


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
