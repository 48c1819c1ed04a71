import gzip
import json
import logging
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import brotli
import pytest
from django.db import OperationalError
from django.urls import include, path

from core.monitoring.logs import hide_secrets
from core.web.addresses import client_address, network_of
from tests.support.server import manage


@pytest.mark.parametrize(
    ("proxies", "header", "expected"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "203.0.113.9", "203.0.113.9"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),  # the client's own claim is ignored
        (2, "198.51.100.1, 203.0.113.9, 192.0.2.1", "203.0.113.9"),
        (2, "203.0.113.9", "127.0.0.1"),
        (1, "203.0.113.9:4711", "203.0.113.9"),
        (1, "[2001:db8::1]:4711", "2001:db8::1"),
        (1, "2001:db8::1", "2001:db8::1"),
        (1, "unknown", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_the_address_behind_proxies(rf, settings, proxies, header, expected):
    settings.PROXY_COUNT = proxies
    assert client_address(rf.get("/", headers={"X-Forwarded-For": header})) == expected


def test_an_ipv6_subscriber_counts_once(rf):
    def network(address):
        return network_of(rf.get("/", REMOTE_ADDR=address))

    assert network("2001:db8::1") == network("2001:db8::2") != network("2001:db8:0:1::1")
    assert network("::ffff:203.0.113.9") == network("203.0.113.9") == "203.0.113.9"


def test_a_plausible_request_id_is_kept_and_any_other_replaced(client):
    def answered(offered):
        return client.get("/robots.txt", headers={"X-Request-ID": offered})["X-Request-ID"]

    assert answered("from-the-proxy-1") == "from-the-proxy-1"
    assert answered('"} forged').isalnum()
    assert answered("") != answered("")


def test_the_log_names_the_route_and_not_the_path(client, db, caplog):
    with caplog.at_level(logging.INFO, "freecell.requests"):
        client.get("/accounts/password/reset/key/1-s3cret/")
    [record] = caplog.records
    assert record.route == "account_reset_password_from_key"
    assert "s3cret" not in str(vars(record))


def fail(request, error):
    raise error


def fail_aloud(request, **_):
    raise ValueError(request.build_absolute_uri())


handler500 = "core.web.refusals.server_error"
urlpatterns = [
    path("bug/", fail, {"error": KeyError()}),
    path("outage/", fail, {"error": OperationalError()}),
    path("keys/<slug:key>/use/", fail_aloud),
    path("letters/<int:number>/", include(([path("<token>/", fail_aloud)], "letters"))),
    path("", include("config.urls")),
]


def test_an_outage_is_told_apart_from_a_bug(client, settings):
    settings.ROOT_URLCONF = __name__
    client.raise_request_exception = False
    assert client.get("/bug/").status_code == 500
    for accept in ("text/html", "*/*"):
        outage = client.get("/outage/", headers={"Accept": accept})
        assert (outage.status_code, outage["Retry-After"]) == (503, "2")


@pytest.mark.parametrize(
    ("logged", "shown"),
    [
        ("/accounts/password/reset/key/1-s3cret/", "/accounts/password/reset/key/[hidden]"),
        ("at /letters/7/s3cret, cut short", "at /letters/7/[hidden] cut short"),
        ("'https://example.com/keys/s3cret/use/'", "'https://example.com/keys/[hidden]'"),
        ("/accounts/login/?next=%2Fkeys%2Fs3cret", "/accounts/login/?next=%2Fkeys%2F[hidden]"),
        ("/deal/617/ and /letters/7/", "/deal/617/ and /letters/7/"),
    ],
)
def test_any_route_with_a_key_or_a_token_is_hidden(settings, logged, shown):
    settings.ROOT_URLCONF = __name__
    assert hide_secrets(logged) == shown


FAILURES = """
import logging
from django.conf import settings
from django.test import Client

def leak(password): raise RuntimeError("the cause")
try: leak("hunter" + str(2))
except RuntimeError: logging.getLogger("games").exception("It failed")

settings.ROOT_URLCONF = "tests.core.monitoring.test_logs_and_metrics"
client = Client(raise_request_exception=False, enforce_csrf_checks=True, HTTP_HOST="example.com")
secret = "sesame" + str(3)  # a report quotes the source
link = f"/accounts/password/reset/key/1-{secret}/"
print(
    client.get(link, secure=True).status_code,  # the database has no tables
    client.get(f"/keys/{secret}/use/", secure=True).status_code,
    client.get(f"/bug/?code={secret}", secure=True).status_code,
    client.get(link, secure=True, HTTP_HOST="example.org").status_code,
    client.post(link, secure=True, HTTP_REFERER="https://example.org" + link).status_code,
)
"""


def test_errors_are_logged_and_reported_without_secrets(tmp_path):
    reports = []

    class Sentry(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            unpack = {"br": brotli.decompress, "gzip": gzip.decompress}
            reports.append(unpack[self.headers["Content-Encoding"]](body).decode())
            self.send_response(200)
            self.end_headers()

    (tmp_path / "json_settings.py").write_text(
        "from config.settings import *\nLOGGING['handlers']['stderr']['formatter'] = 'json'"
    )
    with HTTPServer(("127.0.0.1", 0), Sentry) as sentry:
        Thread(target=sentry.serve_forever, daemon=True).start()
        failed = manage(
            *("shell", "--no-imports", "-c", FAILURES),
            data_dir=tmp_path,
            PYTHONPATH=tmp_path,
            DJANGO_SETTINGS_MODULE="json_settings",
            FREECELL_HOSTS="example.com",
            FREECELL_SENTRY_DSN=f"http://key@127.0.0.1:{sentry.server_port}/1",
        )
        sentry.shutdown()
    log = failed.stderr.decode()
    assert failed.stdout.split() == [b"503", b"500", b"500", b"400", b"403"], log
    for told in (log, "".join(reports)):
        assert "sesame3" not in told
        assert "hunter2" not in told
        assert "the cause" in told
        assert "Service Unavailable: /accounts/password/reset/key/[hidden]" in told
    assert all(json.loads(line) for line in log.splitlines())
