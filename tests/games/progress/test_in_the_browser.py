"""The daily from Start to Share, in Chromium."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.support.members import member
from tests.support.playing import make_moves
from tests.support.winning import winning_line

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
    expect(summary).to_contain_text("shortest line known", timeout=PATIENCE)

    summary.get_by_role("button", name="Share").click()
    expect(summary.get_by_role("button", name="Copied")).to_be_visible()
    _, figures, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert figures.endswith(" moves · 1-day streak")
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


def test_a_first_visit_to_the_leaderboards_shows_the_visitors_day(site, new_context):
    zone = "Pacific/Kiritimati" if datetime.now(ZoneInfo("UTC")).hour >= 11 else "Etc/GMT+12"
    today = datetime.now(ZoneInfo(zone)).date()
    page = new_context(timezone_id=zone).new_page()
    page.goto(f"{site.url}/leaderboards/")
    expect(page.locator(".days time")).to_have_attribute("datetime", today.isoformat())

    page.context.clear_cookies()
    page.goto(f"{site.url}/players/{member().pk}/")
    expect(page.locator("[data-needs-zone]")).to_have_attribute("data-needs-zone", zone)
