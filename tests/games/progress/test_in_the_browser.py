"""The daily from Start to Share, and the summary of a win, in Chromium."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from games.models import Game, Result
from games.play import start_game
from games.progress.jobs import complete_result
from tests.support.access import faults_by_day_and_night
from tests.support.members import member, record
from tests.support.playing import make_moves, press
from tests.support.positions import DEAL_1_LOSS
from tests.support.table import Table
from tests.support.winning import play_to_win, winning_line

PATIENCE = 30_000


def zone_at_about_noon():
    """So that no test meets a midnight."""
    return f"Etc/GMT{datetime.now(ZoneInfo('UTC')).hour - 12:+}"


@pytest.fixture
def page(site, new_context):
    permissions = ["clipboard-read", "clipboard-write"]
    return new_context(
        timezone_id=zone_at_about_noon(), permissions=permissions, reduced_motion="reduce"
    ).new_page()


def start_daily(page, site):
    page.goto(f"{site.url}/stats/")  # Any page reports the zone.
    page.goto(f"{site.url}/daily/")
    expect(page.locator("[data-card]")).to_have_count(0)
    page.get_by_role("button", name="Start").click()
    expect(page.locator("[data-card]")).to_have_count(52)
    return Game.objects.get()


def win_daily(page, site):
    game = start_daily(page, site)
    *moves, last = winning_line(game.deal_number)
    make_moves(game, moves)
    page.reload()
    page.locator(f'[data-card="{last.card}"]').click(position={"x": 10, "y": 5})
    pile = f"home-{str(last.card)[1]}" if last.place == "h" else last.place
    page.locator(f'[data-pile="{pile}"]').click()
    expect(page.locator("[data-won]")).to_be_visible(timeout=PATIENCE)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_the_date_is_the_servers_in_the_browsers_zone_whatever_its_clock(site, new_context, zone):
    page = new_context(timezone_id=zone).new_page()
    page.clock.install(time=datetime(2031, 1, 1, tzinfo=ZoneInfo(zone)))
    page.goto(f"{site.url}/daily/")
    today = datetime.now(ZoneInfo(zone))
    expect(page.locator(".lead time")).to_have_text(f"{today:%A} {today.day} {today:%B %Y}")
    before = page.get_by_role("timer").inner_text()
    expect(page.get_by_role("timer")).not_to_have_text(before)


@pytest.mark.both_ways
def test_a_won_daily_is_summed_up_and_shared(page, site):
    win_daily(page, site)
    summary = page.locator("[data-won]")
    expect(summary).to_contain_text("1-day streak")
    expect(summary).to_contain_text("A free account")
    expect(summary).to_contain_text("shortest win known", timeout=PATIENCE)
    expect(summary.locator("[data-own-rank]")).to_be_visible()
    expect(summary.locator("a[href*='signup']")).to_have_text(["A free account"])

    summary.get_by_role("button", name="Share").click()
    expect(summary.get_by_role("button", name="Copied")).to_be_visible()
    _, figures, strip, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert figures.endswith(" moves · 1-day streak")
    assert strip == "🟩" * 10
    assert link == f"{site.url}/daily/{Game.objects.get().daily_date}/"

    page.goto(link)
    expect(page.get_by_role("heading", name="You won it")).to_be_visible()
    expect(page.locator("#account-note > *")).to_have_count(0)
    page.evaluate("() => { navigator.share = async (data) => { window.shared = data; }; }")
    page.get_by_role("button", name="Share").click()
    assert page.evaluate("window.shared.url") == link

    page.evaluate("() => { navigator.share = navigator.clipboard.write = undefined; }")
    page.get_by_role("button", name="Share").click()
    assert page.get_by_label("Copy this to share").input_value().endswith(link)


def test_the_summary_leads_with_the_rank_and_is_updated_in_place(page, site, axe_source):
    table = Table(page, site)
    game = start_game(table.player(), 1)
    game = play_to_win(press(make_moves(game, DEAL_1_LOSS), "restart"))
    # As if the bonus for par were still to come, which will pass this rival.
    record(member(), game.result.score - 1, deal=1)
    Result.objects.filter(game=game).update(score=1)
    page.goto(f"{site.url}/games/{game.id}/")
    summary = table.expect_win()
    rank, share = summary.locator("[data-own-rank]"), table.button("Share")
    expect(rank).to_have_attribute("data-own-rank", "2")

    for width, height in (1440, 900), (1366, 650), (390, 844), (568, 320), (320, 568):
        page.set_viewport_size({"width": width, "height": height})
        for shown in summary.locator("#summary-figures"), rank, *summary.locator(".button").all():
            expect(shown).to_be_in_viewport(ratio=1)
        above, buttons = rank.bounding_box(), share.bounding_box()
        is_beside = above["x"] + above["width"] <= buttons["x"]
        assert is_beside or above["y"] + above["height"] <= buttons["y"]

    arithmetic, fold = summary.get_by_role("table", name="Score"), summary.locator("summary")
    expect(arithmetic).to_be_hidden()
    fold.press("Enter")
    expect(arithmetic).to_be_in_viewport(ratio=1)
    assert "🟥" not in share.get_attribute("data-share-text")
    rank.get_by_role("link", name="Sign up").focus()

    complete_result(str(game.pk))

    expect(rank).to_have_attribute("data-own-rank", "1")
    expect(summary).to_contain_text("shortest win known")
    expect(summary.locator("#summary-poll")).to_have_count(0)
    expect(arithmetic).to_be_visible()
    expect(rank.get_by_role("link", name="Sign up")).to_be_focused()
    assert "🟥" in share.get_attribute("data-share-text")
    assert faults_by_day_and_night(page, axe_source) == []
    assert table.errors == []


def test_a_first_visit_to_the_leaderboards_shows_the_visitors_day(site, new_context):
    zone = "Pacific/Kiritimati" if datetime.now(ZoneInfo("UTC")).hour >= 11 else "Etc/GMT+12"
    today = datetime.now(ZoneInfo(zone)).date()
    page = new_context(timezone_id=zone).new_page()
    page.goto(f"{site.url}/leaderboards/")
    expect(page.locator(".days time")).to_have_attribute("datetime", today.isoformat())

    page.context.clear_cookies()
    page.goto(f"{site.url}/players/{member().pk}/")
    expect(page.locator("[data-needs-zone]")).to_have_attribute("data-needs-zone", zone)
