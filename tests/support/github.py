"""A stand-in for GitHub on this machine."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from threading import Thread
from types import ModuleType
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.providers import registry
from django.urls import include, path

from config import urls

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
    settings.ROOT_URLCONF.handler500 = urls.handler500
    settings.ROOT_URLCONF.urlpatterns = [
        *urls.urlpatterns,
        path("accounts/", include(f"{GITHUB}.urls")),
    ]

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), GitHub) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        for name, page in ("access_token", "token"), ("profile", "user"), ("emails", "emails"):
            monkeypatch.setattr(provider.oauth2_adapter_class, f"{name}_url", f"{url}/{page}")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield
        server.shutdown()


def continue_with_github(client, **fields):
    asked = parse_qs(urlsplit(client.post("/accounts/github/login/", fields).url).query)
    assert asked["client_id"] == ["our-id"]
    reply = {"code": "code", "state": asked["state"][0]}
    return client.get("/accounts/github/login/callback/", reply, follow=True)
