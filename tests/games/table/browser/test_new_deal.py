"""Choosing another deal, and what the table says of the game that would be left."""

import re

from playwright.sync_api import expect

from games.models import Game, Progress
from tests.support.positions import DEAL_4_WIN, board
from tests.support.table import Table


def test_f3_asks_for_a_number_afresh_and_f2_deals_anew(table):
    page = table.open_after(4, DEAL_4_WIN[:1]).page
    page.set_viewport_size({"width": 568, "height": 320})
    field = page.get_by_label("Deal number")

    page.keyboard.press("F3")
    page.keyboard.type("banana\n")
    expect(page.locator("#number-problem")).to_contain_text("1 to 1,000,000")
    expect(page.locator("#at-stake")).to_contain_text("Deal 4")
    expect(page.locator("#number-problem")).to_be_in_viewport(ratio=1)
    for name in ("Random", "Easy", "Expert"):
        expect(table.button(name)).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    table.button("New deal").click()
    expect(field).to_have_value("")
    expect(page.locator("#number-problem")).to_be_empty()

    page.keyboard.press("F3")
    page.keyboard.type("1000000\n")
    page.wait_for_url("**/deal/1000000/")
    page.keyboard.press("F2")
    page.wait_for_url(re.compile(r"/deal/\d{1,5}/"))


def test_a_game_at_stake_is_told_of_at_once_and_a_streak_only_if_there_is_one(table):
    page = table.open_after(4, DEAL_4_WIN[:1]).page
    dialog, note, question = (page.locator(f"#{id}") for id in ("new-deal", "stake", "abandon"))

    table.button("New deal").click()
    expect(dialog).to_contain_text("Deal 4 is still in progress")
    expect(dialog).not_to_contain_text("streak")

    Progress.objects.update(win_streak=2)
    table.open(1)
    expect(note).to_contain_text(re.compile("Deal 4 .* abandons it. That ends your win streak"))
    table.tap("6S>a")
    expect(question).to_contain_text("That ends your win streak")
    question.get_by_role("button", name="Abandon").click()
    table.expect_moves(1)
    expect(note).to_have_count(0)

    table.button("New deal").click()
    expect(dialog).to_contain_text("Deal 1 is still in progress")
    expect(dialog).not_to_contain_text("streak")


def test_a_double_tap_in_a_dialog_presses_nothing_beneath_it(phone):
    page = phone.open_after(4, DEAL_4_WIN[:1]).open(1).page
    fingers = page.context.new_cdp_session(page)

    def double_tap_over(control, button):
        mine, theirs = button.bounding_box(), control.bounding_box()
        spot = []
        for start, size in (("x", "width"), ("y", "height")):
            low = max(mine[start], theirs[start])
            high = min(mine[start] + mine[size], theirs[start] + theirs[size])
            assert low < high, "The two no longer overlap."
            spot.append((low + high) / 2)
        phone.taps(fingers, spot, spot)

    phone.tap("6S>a")
    expect(page.locator("#abandon")).not_to_contain_text("streak")
    double_tap_over(page.locator("[data-command=restart]"), phone.button("Abandon"))
    phone.expect_moves(1)
    assert Game.objects.get(deal_number=1).undos == 0

    # The second tap on a button that opens a dialog presses nothing in that.
    spot = phone.centre(phone.button("New deal"))
    phone.taps(fingers, spot, spot)
    expect(page.locator("#new-deal")).to_be_visible()
    page.keyboard.press("Escape")
    assert page.url.endswith("/deal/1/")

    phone.button("Restart").tap()
    phone.expect_moves(0)


def test_the_note_of_another_game_goes_when_that_ends(table):
    pasted = table.open_board(board("QS KS"))
    table.open_after(4, DEAL_4_WIN[:1])
    note = table.page.locator("#elsewhere")
    expect(note).to_have_attribute("data-known", "")
    other_tab = Table(table.page.context.new_page(), table)

    other_tab.page.goto(f"{table.url}/games/{pasted.id}/")
    other_tab.tap("KS>a")

    expect(note).to_have_count(0)
