import re
from dataclasses import replace
from urllib.robotparser import RobotFileParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from accounts import limits
from accounts import players as guests
from accounts.models import Player
from core.jobs import Queue, fairness
from games.models import Game
from games.players import views as player_views
from games.table import pages
from leaderboards.views import reports
from tests.support.positions import DEAL_4_WIN
from tests.support.web_player import WebPlayer, through
from translating.extraction import sources


@pytest.fixture(autouse=True)
def real_limits(db, settings, time_machine):
    settings.LIMIT_FACTOR = 1
    time_machine.move_to("2030-01-01T00:00:20Z", tick=False)


@pytest.fixture
def lower(monkeypatch):
    def lower(module, name, amount):
        monkeypatch.setattr(module, name, replace(getattr(module, name), amount=amount))

    return lower


def visitor(address="203.0.113.1"):
    return WebPlayer(through(Client(REMOTE_ADDR=address)))


def test_too_many_moves_are_refused_until_the_next_minute(lower, time_machine):
    lower(limits, "ACTIONS", 3)
    player, classmate = visitor().open("/deal/4/"), visitor().open("/deal/4/")
    for move in DEAL_4_WIN[:3]:
        player.move(move)
    refused = player.try_command("move", "fourth", move=DEAL_4_WIN[3])
    assert (refused.status, refused.text) == (
        429,
        "Too many actions. Please try again in 40 seconds.",
    )
    assert Game.objects.get().moves == 3
    assert classmate.try_command("move", "first", move=DEAL_4_WIN[0]).status == 200
    time_machine.shift(40)
    assert player.try_command("move", "fourth", move=DEAL_4_WIN[3]).status == 200


def test_an_address_can_store_only_so_many_guests(lower):
    def first_move(address):
        player = visitor(address).open("/deal/4/")
        return player, player.try_command("move", "first", move=DEAL_4_WIN[0]).status

    lower(guests, "NEW_GUESTS", 2)
    players, statuses = zip(*(first_move("203.0.113.1") for _ in range(3)), strict=True)
    assert statuses == (200, 200, 429)
    assert (Player.objects.count(), Game.objects.count()) == (2, 2)
    assert players[0].try_command("move", "second", move=DEAL_4_WIN[1]).status == 200
    assert first_move("203.0.113.2")[1] == 200


def test_a_crawler_sets_off_few_searches_and_a_browser_beside_it_still_gets_its_light(
    lower, jobs, run_jobs
):
    lower(fairness, "JOBS_WITHOUT_COOKIE", 3)
    for number in range(500_001, 500_011):
        crawler = visitor().open(f"/deal/{number}/")
        crawler.send = through(Client(REMOTE_ADDR="203.0.113.1"))
        crawler.cookies.clear()
        crawler.poll()
    assert len(jobs.queued()) == 3

    browser = visitor().open("/deal/1/")
    browser.poll()
    run_jobs(Queue.LIGHT)
    assert browser.verdict() == "green"


@pytest.mark.parametrize("allowance", ["JOBS_BY_VISITOR", "JOBS_BY_ADDRESS"])
def test_past_the_limit_on_jobs_the_light_says_so(lower, allowance):
    lower(fairness, allowance, 2)
    player = visitor()
    lights = [player.open(f"/deal/{number}/").poll().data("light") for number in (201, 202, 203)]
    assert lights == ["checking", "checking", "unavailable"]


def test_a_person_over_a_limit_gets_a_page(client, lower):
    lower(pages, "DEALS", 1)
    client.get("/deal/1/")
    refused = client.get("/deal/2/", headers={"Accept": "text/html"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "3580")
    assert refused.templates[0].name == "429.html"


def test_downloads_and_reports_are_limited_by_address(client, lower):
    lower(player_views, "DOWNLOADS", 1)
    lower(reports, "REPORTS", 1)
    for path, usual in (("/accounts/export/", 302), ("/players/1/report/", 404)):
        assert [client.get(path).status_code for _ in range(2)] == [usual, 429]
        assert client.get(path, REMOTE_ADDR="203.0.113.2").status_code == usual


def test_a_large_request_is_refused_even_if_it_is_a_file(client):
    refused = client.post("/solver/", {"file": SimpleUploadedFile("board", b"x" * 2**20)})
    assert refused.status_code == 413
    assert "1024 KB at most" in refused.text


def test_robots_are_kept_from_the_million_deals(client):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    assert all(rules.can_fetch("crawler", path) for path in ("/", "/help/", "/daily/"))
    assert not any(
        rules.can_fetch("crawler", path) for path in ("/deal/5/", "/leaderboards/deal/5/")
    )


def test_the_routes_named_in_limits_and_metrics_exist(settings):
    assert {*limits.MAIL_ROUTES, *settings.MOVE_ROUTES} <= set(get_resolver().reverse_dict)


def test_each_limit_that_refuses_has_a_sentence():
    code = "".join(path.read_text() for path in sources() if path.suffix == ".py")
    names = dict(re.findall(r'(\w+) = Allowance\("([\w-]+)"', code))
    refusing = re.findall(
        r"([A-Z_]+)\.charge\(|(?:OverLimit\(|_refuse\(request, )([A-Z_]+)\)", code
    )
    assert {names["".join(each)] for each in refusing} == limits.REASONS.keys()
