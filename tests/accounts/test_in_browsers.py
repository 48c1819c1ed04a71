"""Accounts as people meet them: in real browsers, with real mail links and a passkey."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.engine import deal
from games.models import Game
from tests.support.members import PASSWORD
from tests.support.positions import DEAL_4_WIN
from tests.support.table import Table

EMAIL = "one@example.com"
NAME = "玩家 <i>1</i>"
PHONE = {"width": 390, "height": 700}
AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


@pytest.fixture
def new_browser(new_context):
    """Each page that this makes shares no cookies or storage with another."""
    return lambda: new_context(reduced_motion="reduce", viewport=PHONE).new_page()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign_up(page, site):
    page.goto(f"{site.url}/accounts/signup/")
    page.get_by_label("Display name").fill(NAME)
    page.get_by_label("Email").fill(EMAIL)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
    page.wait_for_url(lambda url: "/accounts/" not in url)


def sign_in(page, site, password=PASSWORD):
    page.goto(f"{site.url}/accounts/login/")
    page.get_by_label("Email").fill(EMAIL)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def expect_signed_in(page, site):
    page.wait_for_url(lambda url: "/accounts/" not in url)
    page.goto(f"{site.url}/accounts/")
    expect(page.get_by_label("Display name")).to_have_value(NAME)


def seconds_shown(table):
    minutes, seconds = table.stat("time").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


@pytest.mark.both_ways
def test_a_guest_signs_up_and_carries_on_in_another_browser(site, new_browser):
    first, second = Table(new_browser(), site), Table(new_browser(), site)
    first.page.goto(f"{site.url}/settings/")
    first.page.locator("[name=four_colour]").check()
    expect(first.page.get_by_text("Saved", exact=True)).to_be_visible()

    first.open_after(4, DEAL_4_WIN[:-1]).tap(DEAL_4_WIN[-1])
    first.expect_win()
    first.open(1).tap("6S>a")
    first.expect_moves(1)
    expect(first.stat("time")).not_to_have_text(re.compile("^0:0[01]$"))
    board, seconds = first.position(), seconds_shown(first)
    assert board != deal(1)

    sign_up(first.page, site)
    sign_in(second.page, site)
    second.expect_moves(1)
    expect(second.stat("deal")).to_have_text("1")
    assert second.position() == board
    # The two ends count their seconds from slightly different instants.
    shown = seconds_shown(second)
    assert seconds - 1 <= shown <= Game.objects.get(deal_number=1).tally(None).seconds + 1
    expect(second.page.locator("html")).to_contain_class("four-colour")

    stars = second.page.context.new_page()
    stars.goto(f"{site.url}/leaderboards/stars/")
    expect(stars.locator("tr[aria-current] > *")).to_have_text(["1", f"{NAME} You", "3"])
    stars.close()
    assert Player.objects.count() == 1

    # The first browser hears nothing of the second one's move until it tries one of its own.
    first.page.route(re.compile("/(clock|table|light)/"), lambda route: route.abort())
    second.tap("9C>b")
    second.expect_moves(2)
    newer = second.position()
    assert first.position() == board != newer
    first.tap("2H>c")
    expect(first.page.get_by_text("on another device").first).to_be_visible()
    first.expect_moves(2)
    assert first.position() == Game.objects.get(deal_number=1).position == newer
    assert not first.errors + second.errors


def test_the_mailed_links_confirm_the_address_and_reset_the_password(site, new_browser):
    page = new_browser()
    sign_up(page, site)
    page.goto(f"{site.url}/accounts/")
    expect(page.get_by_text("Not confirmed")).to_be_visible()
    page.goto(site.mailed_link(EMAIL))
    press(page, "Confirm")
    expect_signed_in(page, site)
    expect(page.get_by_text("Not confirmed")).to_have_count(0)

    other = new_browser()
    other.goto(f"{site.url}/accounts/login/")
    other.get_by_role("link", name="Forgot your password?").click()
    expect(other.get_by_role("heading", name="Reset your password")).to_be_visible()
    site.forget_output()
    other.get_by_label("Email").fill(EMAIL)
    press(other, "Send the reset link")
    link = site.mailed_link(EMAIL)
    other.goto(link)
    for field in "password1", "password2":
        other.locator(f"[name={field}]").fill("eight long columns")
    press(other, "Change password")
    expect_signed_in(other, site)

    page.goto(link)
    expect(page.get_by_text("expired or has been used")).to_be_visible()
    sign_in(page, site)
    expect(page.get_by_role("alert")).to_contain_text("not correct")
    sign_in(page, site, "eight long columns")
    expect_signed_in(page, site)


def test_a_passkey_signs_in_and_the_password_still_does(site, new_browser):
    page = new_browser()
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    page.goto(f"{site.url}/accounts/login/")
    press(page, "Use a passkey")
    expect(page.get_by_role("alert")).to_contain_text("No passkey was used")

    sign_up(page, site)
    page.goto(f"{site.url}/accounts/")
    page.get_by_role("link", name="Add a passkey").click()
    page.wait_for_load_state()
    page.get_by_label("Name of this passkey").fill("Phone")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem").filter(has_text="Phone")).to_contain_text("Not used yet")

    page.get_by_role("link", name="Your account").click()
    press(page, "Sign out")
    page.wait_for_url(lambda url: "/accounts/" not in url)
    page.goto(f"{site.url}/accounts/login/")
    press(page, "Use a passkey")
    expect_signed_in(page, site)

    without_the_passkey = new_browser()
    sign_in(without_the_passkey, site)
    expect_signed_in(without_the_passkey, site)

    page.get_by_role("link", name="Manage passkeys").click()
    page.get_by_role("link", name="Rename").click()
    page.get_by_label("Name").fill("Old phone")
    press(page, "Save")
    expect(page.get_by_role("listitem").filter(has_text="Old phone")).to_contain_text("Last used")
    page.get_by_role("link", name="Remove").click()
    press(page, "Remove")
    expect(page.get_by_text("The passkey is removed")).to_be_visible()
    expect(page.get_by_text("Old phone")).to_have_count(0)
