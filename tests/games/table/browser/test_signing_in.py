"""Signing up or in from the table leads back to it."""

from playwright.sync_api import expect

from tests.support.members import PASSWORD, member
from tests.support.table import Table
from tests.support.winning import begin, first_move


def follow_the_menu(page):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Sign in").click()
    page.wait_for_load_state()


def test_a_deal_being_looked_at_is_still_there_after_signing_up(site, page):
    page.goto(f"{site.url}/deal/617/")
    follow_the_menu(page)
    page.get_by_role("link", name="Create an account").click()
    page.locator("[name=display_name]").fill("Newcomer")
    page.locator("[name=email]").fill("new@example.com")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator('[data-stat="deal"]')).to_have_text("617")


def test_a_game_that_is_set_aside_at_sign_in_is_not_dealt_again(site, page):
    begin(member(email="member@example.com"), 2)
    page.goto(f"{site.url}/deal/617/")
    with page.expect_response("**/upload/"):
        Table(page, site).tap(first_move(617))
    follow_the_menu(page)
    page.locator("[name=login]").fill("member@example.com")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Keep deal 2").click()
    expect(page.locator('[data-stat="deal"]')).to_have_text("2")
