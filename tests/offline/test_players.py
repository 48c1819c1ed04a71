"""One player's copy is never shown to, or sent as, another."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from games.models import Game
from tests.support.devices import stored_on
from tests.support.members import PASSWORD, member
from tests.support.playing import logged_moves
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until

WIN = list(DEAL_4_WIN)


@pytest.fixture
def table(player, phone):
    table = phone.visit("/deal/4/")
    table.tap(*WIN[:2])
    table.expect_moves(2)
    # A poll for the count would learn of a change of player before the test's next move does.
    expect(table.page.locator("#light:not([data-more-to-come]) [data-light=green]")).to_be_visible()
    return table


def sign_in(table, player, password=PASSWORD):
    table.page.get_by_label("Email").fill(player.user.email)
    table.page.get_by_label("Password", exact=True).fill(password)
    table.page.get_by_role("button", name="Sign in", exact=True).click()
    table.page.wait_for_url(lambda url: "/accounts/" not in url)


def change_password(player):
    player.user.set_password("a new password")
    player.user.save()


def deals_on(table):
    return {copy["game"]["deal"] for kept in stored_on(table) for copy in kept["copies"]}


@pytest.mark.loads_pages_online
def test_after_a_password_reset_elsewhere_the_move_waits_for_the_sign_in(player, table):
    change_password(player)

    table.tap(WIN[2])

    question = table.page.get_by_role("alertdialog", name="You were signed out")
    expect(question).to_be_visible()
    expect(table.stat("moves")).to_have_text("3")
    assert Game.objects.get().moves == 2
    question.get_by_role("link", name="Sign in").click()
    sign_in(table, player, "a new password")
    table.expect_moves(3)
    assert logged_moves(player.games.get()) == WIN[:3]


def test_waiting_moves_are_kept_from_whoever_plays_next(server, player, phone, table):
    server.stop()
    table.tap(*WIN[2:5])
    phone.close()
    change_password(player)
    server.start()

    table = phone.open("/")
    table.expect_text("waiting on this device")
    table.expect_moves(0)
    table.page.goto(server.url + "/accounts/login/")
    sign_in(table, other := member())
    wait_until(
        lambda: sum(each["isMember"] and bool(each["stock"]) for each in stored_on(table)) > 1
    )
    server.stop()
    table.page.goto(f"{server.url}/games/{Game.objects.get().id}/")
    table.expect_text("That game is not on this device")
    table.expect_moves(0)
    server.start()
    table.expect_light("green")
    assert (other.games.count(), Game.objects.get().moves) == (0, 2)

    phone.sign_in(player).open("/").expect_moves(5)
    assert logged_moves(player.games.get()) == WIN[:5]


def test_signing_out_warns_of_unsent_moves_and_clears_the_copy(server, phone, table):
    account = phone.open("/accounts/")
    phone.context.route("**/upload/", lambda route: route.fulfill(status=429))
    table.tap(WIN[2])
    table.expect_text("1 move is not yet sent")

    account.button("Sign out").click()
    account.button("Stay signed in").click()
    assert deals_on(account) == {4}
    account.button("Sign out").click()
    account.button("Sign out anyway").click()
    account.page.wait_for_url(server.url + "/")
    phone.context.unroute_all()

    with suppress(Error):  # It may be leaving already.
        table.page.evaluate("dispatchEvent(new Event('focus'))")
    table.expect_moves(0)
    wait_until(lambda: not any(kept["isMember"] for kept in stored_on(account)), "the clearing")
    server.stop()
    table = phone.open("/")
    table.expect_light("offline")
    table.expect_moves(0)
    assert Game.objects.get().moves == 2


@pytest.mark.loads_pages_online
def test_a_table_that_missed_the_sign_out_does_not_play_on_unsaved(server, phone, table):
    account = phone.open("/accounts/")
    account.button("Sign out").click()
    account.page.wait_for_url(server.url + "/")
    wait_until(lambda: not any(kept["isMember"] for kept in stored_on(account)), "the clearing")

    with suppress(Error):  # It may be leaving already.
        table.page.keyboard.press("Control+z")

    expect(table.page.locator("body")).to_have_attribute(
        "data-player", account.page.locator("body").get_attribute("data-player")
    )
    table.expect_moves(0)
    assert Game.objects.get().moves == 2


@pytest.mark.loads_pages_online
def test_a_guests_unsent_moves_come_along_to_the_account(server, phone):
    table = phone.visit("/deal/4/")
    table.tap(WIN[0])
    table.expect_moves(1)
    phone.context.route("**/upload/", lambda route: route.abort())
    table.tap(*WIN[1:3])
    table.expect_text("2 moves are not yet sent")

    table.page.goto(server.url + "/accounts/login/")
    sign_in(table, player := member())
    phone.context.unroute_all()

    table.expect_moves(3)
    assert logged_moves(player.games.get()) == WIN[:3]
