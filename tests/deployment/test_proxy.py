"""deploy/Caddyfile, run by Caddy in front of the production services."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests
from granian.http import HTTP1Settings

from tests.support.positions import DEAL_4_WIN
from tests.support.processes import free_port, wait_until
from tests.support.production import HOST, production_variables
from tests.support.programs import linux_only
from tests.support.proxy import (
    Proxy,
    adapt_caddyfile,
    caddy_configuration,
    https_server,
    reverse_proxy,
)
from tests.support.server import Server
from tests.support.stack import SERVICES, command_of, environment_of

pytestmark = pytest.mark.xdist_group("production")


@pytest.fixture(scope="module")
def proxy(production, tmp_path_factory):
    with Proxy(tmp_path_factory.mktemp("proxy"), production.dot_env, production.web.port) as caddy:
        yield caddy


def address_seen(web, proxy, source, forwarded_for):
    answer = proxy.request(
        "GET", "/help/", source=source, headers={"X-Forwarded-For": forwarded_for}
    )
    [line] = [line for line in web.output().splitlines() if answer.headers["X-Request-ID"] in line]
    return json.loads(line)["address"]


def test_a_game_is_won_through_it(proxy):
    player = proxy.new_player().open("/deal/4/")
    assert player.verdict() == "green"
    *_, last = map(player.move, DEAL_4_WIN)
    assert last.is_a_win


def test_a_chunked_form_is_read_through_it(proxy):
    token = "t" * 32
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={token}",
        "Origin": f"https://{HOST}",
    }
    chunks = [b"csrfmiddlewaretoken=", token.encode(), b"&login=one@example.com"]
    answer = proxy.request("POST", "/accounts/login/", body=iter(chunks), headers=headers)
    assert b'value="one@example.com"' in answer.data


def test_a_picture_too_large_for_it_leads_to_a_page_that_says_so(proxy):
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    answer = proxy.request("POST", "/solver/", body=bytes(2_010_000), headers=headers)
    assert answer.status == 303
    assert b"pictures cannot be read" in proxy.request("GET", answer.headers["Location"]).data


def test_plain_http_leads_to_https(proxy):
    url = f"http://127.0.0.1:{proxy.http_port}/help/"
    answer = requests.get(url, headers={"Host": HOST}, allow_redirects=False)
    assert answer.headers["Location"] == f"https://{HOST}/help/"


def test_the_metrics_are_hidden_even_from_their_token(production, proxy):
    token = {"Authorization": f"Bearer {production.dot_env['FREECELL_METRICS_TOKEN']}"}
    assert proxy.request("GET", "/metrics", headers=token).status == 404


def test_every_port_that_it_listens_on_is_published(proxy):
    in_production = {proxy.http_port: 80, proxy.https_port: 443}
    sockets = [each for each in psutil.Process(proxy.popen.pid).net_connections() if not each.raddr]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    assert set(SERVICES["proxy"]["ports"]) == {
        "{0}:{0}".format(in_production[each.laddr.port])
        + ("/udp" if each.type == socket.SOCK_DGRAM else "")
        for each in sockets
    }


@linux_only
def test_a_visitor_cannot_choose_their_address(production, proxy):
    assert address_seen(production.web, proxy, "127.0.0.3", "203.0.113.9") == "127.0.0.3"


@linux_only
def test_behind_a_cdn_the_address_is_the_one_that_the_cdn_saw(production, tmp_path):
    cdn = {"FREECELL_TRUSTED_PROXIES": "2001:db8::/32,127.0.0.2", "FREECELL_PROXY_COUNT": "2"}
    variables = production.variables("web") | {
        "FREECELL_PROXY_COUNT": environment_of("web", cdn)["FREECELL_PROXY_COUNT"]
    }
    with (
        Server(tmp_path, "--processes=1", command=command_of("web"), **variables) as web,
        Proxy(tmp_path, production.dot_env | cdn, web.port) as proxy,
    ):
        assert address_seen(web, proxy, "127.0.0.2", "198.51.100.1, 203.0.113.9") == "203.0.113.9"
        assert address_seen(web, proxy, "127.0.0.3", "203.0.113.9") != "203.0.113.9"


def test_its_logs_hold_no_link_from_a_mail(tmp_path):
    """With the site down, when every request is an error, and with the access log turned on."""
    links = [
        "/accounts/password/reset/key/1-SECRET/",
        "/accounts/confirm-email/SECRET/",
        "/reminders/stop/SECRET/",
        "/accounts/login/?next=/reminders/stop/SECRET/",
    ]
    with Proxy(tmp_path, production_variables(), free_port(), access_log=True) as proxy:

        def follow(link):
            return proxy.request("GET", link, headers={"Referer": f"https://{HOST}{link}"}).status

        with ThreadPoolExecutor(len(links)) as visitors:
            assert set(visitors.map(follow, links)) == {502}
        plain = f"http://127.0.0.1:{proxy.http_port}{links[0]}"
        assert requests.get(plain, headers={"Host": HOST}, allow_redirects=False).is_redirect
        wait_until(lambda: '"status":308' in proxy.output(), "the last line")
    assert '"logger":"http.log.error' in proxy.output()
    assert "SECRET" not in proxy.output()


def test_it_drops_an_idle_connection_before_granian_does():
    """Otherwise a move can be sent on one that is just being closed."""
    transport = reverse_proxy(caddy_configuration(production_variables()))["transport"]
    assert transport["keep_alive"]["idle_timeout"] / 1e6 < HTTP1Settings.header_read_timeout


@pytest.mark.parametrize(
    "hosts",
    [
        "a.example b.example",
        "a.example,b.example",
        " a.example , b.example,",
        "a.example .A.example .b.example *",
    ],
)
def test_it_takes_the_lists_of_hosts_that_the_site_takes(hosts):
    [site] = https_server(caddy_configuration({"FREECELL_HOSTS": hosts}))["routes"]
    assert site["match"] == [{"host": ["a.example", "b.example"]}]


def test_it_says_that_it_cannot_serve_every_host():
    refused = adapt_caddyfile({"FREECELL_HOSTS": "*"})
    assert refused.returncode == 1
    assert "FREECELL_HOSTS" in refused.stderr
