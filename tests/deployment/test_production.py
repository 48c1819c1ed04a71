"""The services in docker-compose.yml, as plain processes."""

import json
import re
from urllib.parse import urljoin

import psycopg
import pytest
import requests

from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.processes import wait_until
from tests.support.production import HOST, proxy_headers
from tests.support.server import MANAGE
from tests.support.stack import SERVICES

pytestmark = pytest.mark.xdist_group("production")


def fetch(production, path, **headers):
    headers = proxy_headers("203.0.113.9") | headers
    return requests.get(production.web.url + path, headers=headers, allow_redirects=False)


def metric(production, name):
    token = production.dot_env["FREECELL_METRICS_TOKEN"]
    url = production.web.url + "/metrics"
    text = requests.get(url, headers={"Authorization": f"Bearer {token}"}).text
    return float(re.search(rf"^{name} (\S+)$", text, re.MULTILINE)[1])


def test_a_game_is_won_under_a_green_light_and_counted(production):
    player = production.new_player().open("/deal/4/")
    moves_before = metric(production, "freecell_move_seconds_count")
    for move in DEAL_4_WIN:
        assert player.verdict() == "green"
        reply = player.move(move)
    assert reply.is_a_win
    assert metric(production, "freecell_move_seconds_count") == moves_before + len(DEAL_4_WIN)
    wait_until(lambda: metric(production, "freecell_verdict_seconds_count"), "the workers' count")


def test_a_losing_move_turns_the_light_red(production):
    player = production.new_player().open("/deal/1/")
    for move in DEAL_1_LOSS:
        player.move(move)
    assert player.verdict() == "red"
    player.command("rewind")
    assert player.verdict() == "green"


def test_beat_and_the_slow_worker_store_dailies(production):
    wait_until(lambda: metric(production, "freecell_dailies_ahead") >= 7, "the dailies", 120)


def test_two_workers_at_once_store_one_deal_a_date(production):
    queue_it_twice = (
        "from games.daily.deals import store_coming_dailies as job; from core.jobs import enqueue; "
        "assert enqueue(job) and enqueue(job)"
    )
    inserting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    wait_until(lambda: metric(production, "freecell_dailies_ahead") >= 9, "the dailies", 120)
    removed = production.query(
        "DELETE FROM games_dailydeal WHERE date > current_date + 3 RETURNING date, deal_number"
    )

    with production.process("slow", "second-slow") as second:
        with psycopg.connect(production.database_url) as blocker:
            # Holds each worker after it has found a date missing, and before it has stored it.
            blocker.execute("LOCK TABLE games_dailydeal IN SHARE MODE")
            production.run("beat", [*MANAGE, "shell", "--command", queue_it_twice])
            wait_until(lambda: len(production.query(inserting)) == 2, "both workers", 120)
        later = "SELECT 1 FROM games_dailydeal WHERE date > current_date + 3"
        wait_until(lambda: len(production.query(later)) >= len(removed), "every date")

    stored = production.query("SELECT date, deal_number FROM games_dailydeal")
    assert set(removed) <= set(stored)
    assert len(stored) == len(dict(stored))
    assert "IntegrityError" not in production.slow.output() + second.output()


def test_the_health_checks_pass(production):
    *_, script = SERVICES["web"]["healthcheck"]["test"]
    exec(script.replace(":8000", f":{production.web.port}"))
    for service in ("light", "slow", "mail", "beat"):
        _, script = SERVICES[service]["healthcheck"]["test"]
        production.run(service, ["sh", "-c", script.replace("$$", "$")])
        with pytest.raises(AssertionError):  # and fail where no worker has run
            production.run(service, ["sh", "-c", script.replace("$$", "$")], folder="idle")


def test_only_https_to_our_own_host_is_served(production):
    plain = fetch(production, "/help/", **{"X-Forwarded-Proto": "http"})
    assert (plain.status_code, plain.headers["Location"]) == (301, f"https://{HOST}/help/")
    assert fetch(production, "/help/", Host="other.example").status_code == 400


def test_pages_have_secure_cookies_and_a_strict_policy(production):
    page = fetch(production, "/")
    assert {cookie.name for cookie in page.cookies} >= {"guest", "csrftoken"}
    assert all(cookie.secure for cookie in page.cookies)
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_a_move_from_another_site_is_refused(production):
    player = production.new_player().open("/deal/4/")
    player.headers["Origin"] = "https://other.example"
    assert player.try_command("move", "forged", move=DEAL_4_WIN[0]).status == 403


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/daily/", "/table/", "/stats/", "/settings/", "/leaderboards/", "/solver/"),
        *("/help/", "/accounts/login/", "/accounts/signup/", "/no-such-page/"),
    ],
)
def test_a_pages_static_files_are_hashed_compressed_and_kept(production, path):
    page = fetch(production, path)
    assert page.status_code == (404 if "no-such" in path else 200)
    wanted = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert wanted
    for url in wanted:
        file = fetch(production, url, **{"Accept-Encoding": "br"})
        assert "immutable" in file.headers["Cache-Control"], url
        if url.endswith((".js", ".css")) and len(file.content) > 500:
            assert file.headers["Content-Encoding"] == "br", url


def test_no_module_imports_an_unhashed_name(production):
    hashed = re.compile(r"\.[0-9a-f]{12}\.js$")
    statement = re.compile(r'^(?:import|export|\})[^"\n]*"(\.[^"]+)";', re.MULTILINE)
    imported = [
        name
        for module in (production.folder / "web/static/js").rglob("*.js")
        if hashed.search(module.name)
        for name in statement.findall(module.read_text())
    ]
    assert imported
    assert [name for name in imported if not hashed.search(name)] == []


def test_the_table_names_every_module_as_it_is_imported(production):
    page = fetch(production, "/").text
    named = set(
        re.findall(r'(?:type="module"|rel="modulepreload")[^>]* (?:src|href)="([^"]+)', page)
    )
    imported = {
        urljoin(url, name)
        for url in named
        for name in re.findall(r'"(\.[^"]+\.js)";', fetch(production, url).text)
    }
    assert len(imported) > 40
    assert imported <= named


def test_the_log_is_json_with_the_request_id_and_the_true_address(production):
    request_id = fetch(production, "/help/").headers["X-Request-ID"]
    lines = production.web.output().splitlines()
    [entry] = [json.loads(line) for line in lines if request_id in line]
    assert (entry["route"], entry["status"], entry["address"]) == ("help", 200, "203.0.113.9")


def test_sign_ins_are_limited_by_the_true_address(production):
    def attempt(player, number):
        return player.post("/accounts/login/", login=f"{number}@example.com", password="").status

    guesser, neighbour = production.new_player().open("/"), production.new_player().open("/")
    assert 429 in (attempt(guesser, number) for number in range(200))
    assert attempt(neighbour, 0) == 200
