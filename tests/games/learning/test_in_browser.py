import re

import pytest
from playwright.sync_api import expect

from accounts.players import GUEST_COOKIE
from games.engine import Position, deal
from games.engine.board_text import read_board
from games.models import Game
from tests.support.board_files import EITHER_WAY, EITHER_WAY_AS_ROWS, GOOD_BOARDS, picture
from tests.support.studied_games import (
    LOSES_TIGHT_SPOT,
    TIGHT_SPOT,
    guest_cookie,
    left_game,
)
from tests.support.winning import begin_daily

PHONE = {"width": 320, "height": 568}


@pytest.fixture
def visit(site, new_context):
    """Open a page on a small phone. A script error or a blocked resource fails the test."""
    problems = []

    def open_page(path, player=None):
        context = new_context(
            viewport=PHONE,
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        if player:
            context.add_cookies(
                [{"name": GUEST_COOKIE, "value": guest_cookie(player), "url": site.url}]
            )
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Policy" in line.text and problems.append(line.text))
        page.goto(site.url.rstrip("/") + path)
        return page

    yield open_page
    assert problems == []


@pytest.fixture
def check_access(axe_source):
    def check(page):
        page.wait_for_load_state()
        page.evaluate(axe_source)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    return check


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shown(page):
    return Position.parse(page.locator("#board").get_attribute("data-position"))


def check_first_screen(page):
    """Without scrolling, on either size of phone, the move's words are seen with the buttons."""
    page.evaluate("scrollTo(0, 0)")
    for size in ({"width": 390, "height": 844}, PHONE):
        page.set_viewport_size(size)
        for part in ("[data-show=caption]", "#board", ".playback-buttons", "[data-show=note]"):
            box = page.locator(part).bounding_box()
            assert 0 < box["y"] < box["y"] + box["height"] <= size["height"], (part, size)


def check_place_survives_a_reload(page):
    caption = page.locator(".playback-caption")
    words, position = caption.text_content(), shown(page)
    page.reload()
    expect(caption).to_have_text(words)
    assert shown(page) == position


def clipboard(page):
    expect(page.locator("[data-copied]")).to_contain_text("copied")
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.both_ways
def test_a_shared_review_is_stepped_through_and_branches_into_the_saving_line(visit, check_access):
    game = left_game(TIGHT_SPOT, f"{LOSES_TIGHT_SPOT} 3S>8")
    page = visit(f"/review/{game.id}/")
    check_access(page)
    button(page, "Show the review").click()
    outlook, caption = page.locator(".outlook"), page.locator("[data-show=caption]")
    expect(caption).to_have_text("Move 1: 10♥ to a free cell", timeout=60_000)
    expect(page.locator("[data-card=TH]")).to_have_attribute("data-pointed", "from")
    check_access(page)
    check_first_screen(page)

    page.keyboard.press("ArrowRight")
    expect(outlook).to_have_text("Cannot be won")
    expect(page.locator("[data-pile=d] [data-card=TH]")).to_be_visible()
    check_place_survives_a_reload(page)
    button(page, "Copy position").click()
    assert read_board(clipboard(page)) == shown(page)
    button(page, "Previous move").click()
    assert shown(page) == TIGHT_SPOT
    button(page, "Play all").click()
    expect(caption).to_have_text("The game was left here")
    expect(button(page, "Play all")).to_be_visible()

    page.get_by_role("button", name="Show how to win from there").click()
    expect(outlook).to_contain_text("Winnable in")
    button(page, "Next move").click()
    expect(caption).to_contain_text("Move 2:")
    check_place_survives_a_reload(page)
    button(page, "Go to the end").click()
    assert shown(page).is_won
    expect(button(page, "Play on from here")).to_be_disabled()
    button(page, "Back to the game").click()
    assert shown(page) == TIGHT_SPOT
    plot = page.locator(".chart-plot")
    plot.click(position={"x": plot.bounding_box()["width"] - 5, "y": 60})
    assert shown(page) == game.position


def test_a_puzzle_is_counted_in_the_menu_and_answered_on_the_board(visit, check_access):
    game = left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT)
    page = visit("/solver/", game.player)
    button(page, "Menu").click()
    link = page.get_by_role("dialog").get_by_role("link", name="Turning points")
    expect(link).to_contain_text("1", timeout=60_000)
    link.click()
    expect(page.locator("#puzzle")).to_be_visible()
    check_access(page)

    page.locator("[data-card=KS]").click()
    page.locator("[data-pile=d]").click()
    expect(page.locator("[data-refusal]")).to_contain_text("That move changes nothing")
    assert shown(page) == TIGHT_SPOT
    page.locator("[data-card='7H']").click()
    page.locator("[data-pile=d]").click()
    expect(page.get_by_role("heading", name="That loses the game")).to_be_visible()
    check_access(page)
    check_first_screen(page)
    page.get_by_role("link", name="Try another move").click()
    page.wait_for_load_state()
    page.locator("[data-card='3S']").dblclick()
    expect(page.get_by_role("heading", name="That keeps it alive")).to_be_visible()
    page.wait_for_load_state()  # the heading shows before the buttons have their script
    button(page, "Go to the end").click()
    assert shown(page).is_won
    check_place_survives_a_reload(page)


def test_a_board_is_laid_out_by_tapping_solved_and_played_on(visit, check_access):
    position = GOOD_BOARDS["take-back-fc-solve.txt"]
    page = visit("/solver/lay-out/")
    piles = {"Cells": position.cells} | {
        f"Column {number}": column for number, column in enumerate(position.columns, start=1)
    }
    for pile, cards in piles.items():
        page.get_by_role("radio", name=pile).check()
        for card in cards:
            page.locator(f"[data-pick='{card}']").click()
    page.locator("[data-pick=QH]").click()
    expect(page.locator("[data-tally]")).to_contain_text("Still to place: Q♥.")
    button(page, "Solve board").click()
    expect(page.get_by_role("alert")).to_have_text("The Queen of hearts (QH) is missing.")
    page.wait_for_load_state()
    page.get_by_role("radio", name="Column 5").check()
    expect(page.get_by_role("alert")).to_be_visible()
    page.locator("[data-pick=QH]").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    button(page, "Clear").click()
    button(page, "Undo").click()
    assert shown(page) == position
    check_access(page)

    button(page, "Solve board").click()
    expect(page.locator("[data-verdict=winnable]")).to_be_visible(timeout=60_000)
    check_access(page)
    button(page, "Show the solution").click()
    expect(page.get_by_text("How to win it")).to_be_visible()
    page.wait_for_load_state()
    check_first_screen(page)
    button(page, "Next move").click()
    check_place_survives_a_reload(page)
    after_one_move = shown(page)
    button(page, "Play on from here").click()
    expect(page).to_have_url(re.compile("/games/"))
    assert shown(page) == after_one_move != position


def pick(page, *cards):
    for card in cards:
        page.locator(f"[data-pick='{card}']").dispatch_event("click")


def laid_out(page):
    piles = page.locator("#board").get_attribute("data-position").split(" | ")[1:]
    return [pile.replace("-", "").split() for pile in piles]


def test_slips_in_dealing_row_by_row_are_mended_without_moving_the_other_cards(visit):
    page = visit("/solver/lay-out/")
    page.get_by_role("checkbox", name="Move to the next column").check()
    cards = [str(column[row]) for row in range(4) for column in deal(617).columns]
    slip = cards[-1]

    def check_dealt(count):
        assert laid_out(page) == [cards[:count][x::8] for x in range(8)]

    pick(page, *cards[:3], slip, slip, *cards[3:5])  # seen at once
    check_dealt(5)
    pick(page, slip, *cards[6:15], slip)  # the wrong card, seen a row later
    expect(page.locator("[data-tally]")).to_contain_text("fills the gap in column 6.")
    page.reload()
    pick(page, cards[5], cards[15])
    check_dealt(16)
    pick(page, slip, *cards[16:18], slip)  # a card too many
    button(page, "Close the gap instead").click()
    pick(page, cards[18])
    check_dealt(19)
    pick(page, *cards[20:22])  # a card left out
    page.get_by_role("radio", name="Column 4").check()
    page.get_by_label("Next card", exact=True).select_option(cards[20])
    pick(page, cards[19], cards[22])
    check_dealt(23)

    button(page, "Solve board").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.wait_for_load_state()
    pick(page, cards[23])
    check_dealt(24)

    page.get_by_role("checkbox", name="Move to the next column").uncheck()
    for _ in range(2):  # one tap for the column, and one for the card
        page.locator(f"[data-card='{cards[9]}']").click()
    pick(page, cards[0], cards[0], cards[24])
    assert laid_out(page)[:2] == [cards[8:24:8], [cards[at] for at in (1, 0, 9, 17, 24)]]


def test_the_tables_menu_says_what_a_daily_keeps_from_being_copied(visit):
    old = left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT)
    daily = begin_daily(old.player)
    Game.objects.filter(id=old.id).update(kind=Game.Kind.ORDINARY, deal_number=daily.deal_number)
    page = visit(f"/games/{daily.id}/", old.player)
    button(page, "Menu").click()
    note = page.get_by_text("copy the position and the moves once you have finished this game")
    expect(note).to_be_visible()
    expect(button(page, "Copy position")).to_be_hidden()

    page.goto(page.url.replace(str(daily.id), str(old.id)))
    button(page, "Menu").click()
    button(page, "Copy position").click()
    expect(page.locator("#menu-status")).to_contain_text("once you have finished the daily, or")
    expect(note).to_be_hidden()


def test_an_unclear_board_is_asked_about_and_a_picture_is_not_sent(visit, check_access):
    page = visit("/solver/")
    photo = {"name": "cards.jpg", "mimeType": "image/jpeg", "buffer": picture("JPEG")}
    page.get_by_label("Or choose a text file").set_input_files(photo)
    button(page, "Solve board").click()
    expect(page.get_by_role("alert")).to_contain_text("Pictures cannot be read")
    page.get_by_label("Board as text").fill(EITHER_WAY)
    button(page, "Solve board").click()
    expect(page.get_by_role("heading", name="Which board did you mean?")).to_be_visible()
    check_access(page)
    button(page, "This is my board").first.click()
    expect(page.locator("[data-verdict]")).to_contain_text("It can be won")
    expect(page.locator("#board")).to_have_attribute("data-position", EITHER_WAY_AS_ROWS)
