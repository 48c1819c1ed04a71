import re

import pytest
from playwright.sync_api import expect

from games.engine import Position, deal, play
from games.engine.board_text import read_board
from games.models import Game
from tests.support.positions import DEAL_4_WIN, board
from tests.support.table import as_move

# No card fits anywhere, and the cells are full.
STUCK = Position.parse(
    "KC KD KH KS | AC AD AH AS 2C 2D | 2H 2S 3C 3D 3H 4C | 3S 5C 5D 5H 5S 4D | 6C 6D 7C 7D 7H 4H"
    " | 7S 8C 8D 8H 9C 4S | 9D 9H 9S TC TD 6H | TH TS JC JD JH 6S | JS QC QD QH QS 8S"
)


def marked(table, attribute, name):
    return table.page.locator(f"[{attribute}]").evaluate_all(
        f"all => all.map((each) => each.dataset.{name})"
    )


def test_a_tap_picks_up_the_run_and_outlines_every_legal_place(table):
    table.open_board(board("KS QH JS", "KC", "KH", "KD QS", "QC"))

    table.card("QH").click()
    assert marked(table, "data-held", "card") == ["QH", "JS"]
    assert marked(table, "data-legal", "pile") == ["2", "6", "7", "8"]
    expect(table.page.locator("#said-of-cards")).to_contain_text("Holding the Queen of hearts")

    table.page.keyboard.press("Escape")
    assert marked(table, "data-held", "card") == marked(table, "data-legal", "pile") == []


@pytest.mark.parametrize("way", ["tap", "drag"])
def test_a_refused_move_goes_back_and_says_why(table, way):
    getattr(table.open(1), way)("6S>2")

    expect(table.page.locator("#notice")).to_contain_text("The 6♠ does not fit on the 9♣")
    assert table.position() == deal(1)
    body = table.card("6S").locator(".card-body")
    assert body.bounding_box() == pytest.approx(table.card("6S").bounding_box(), abs=0.5)


def test_a_double_click_sends_one_card_unless_that_is_switched_off(table):
    table.open(1).card("6S").dblclick()
    table.expect_moves(1)
    assert table.position() == play(deal(1), as_move("6S>a"), auto_play=True).position

    table.player(second_tap=False)
    table.page.reload()
    before = table.position()
    table.card("6D").dblclick()
    assert table.position() == before
    assert marked(table, "data-held", "card") == []


def test_a_double_click_on_the_held_card_does_not_pick_up_the_next(table):
    table.open(1).card("6S").click()
    table.card("6S").dblclick(position={"x": 20, "y": 10})

    table.expect_moves(1)
    assert marked(table, "data-held", "card") == []


def test_a_hurried_click_that_slips_still_places_the_held_card(table):
    table.open(4).card("8S").click()
    x, y = table.centre(table.pile("7").locator("[data-card]").last)

    table.page.mouse.move(x, y)
    table.page.mouse.down()
    table.page.mouse.move(x + 9, y)
    table.page.mouse.up()

    assert table.position() == play(deal(4), DEAL_4_WIN[0], auto_play=True).position


def test_touch_neither_zooms_nor_scrolls_but_a_pinch_still_zooms(phone):
    fingers = phone.page.context.new_cdp_session(phone.open(1).page)
    view = "[visualViewport.scale, visualViewport.pageTop, scrollY]"

    x, y = phone.centre(phone.card("6S"))
    fingers.send("Input.synthesizeTapGesture", {"x": x, "y": y, "tapCount": 2})
    phone.expect_moves(1)

    (x, y), (to_x, to_y) = phone.centre(phone.card("9C")), phone.centre(phone.pile("b"))
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x, "y": y - 40}]),
        ("touchMove", [{"x": to_x, "y": to_y}]),
        ("touchEnd", []),
    ]:
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.expect_moves(2)
    assert list(map(str, phone.position().cells[:3])) == ["6S", "9C", "None"]
    assert phone.page.evaluate(view) == [1, 0, 0]

    for kind, gap in [("touchStart", 20), *(("touchMove", gap) for gap in range(30, 150, 15))]:
        points = [{"x": 180 - gap, "y": 200, "id": 0}, {"x": 180 + gap, "y": 200, "id": 1}]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.page.wait_for_function("() => visualViewport.scale > 1")


def test_a_screen_reader_plays_by_name(table):
    page = table.open(1).page

    page.get_by_role("button", name="6 of spades").dispatch_event("click")
    page.get_by_role("button", name="Free cell 2, empty").dispatch_event("click")

    expect(page.locator("#said-of-cards")).to_contain_text("6 of spades to free cell 2")
    expect(
        page.get_by_role("group", name="Free cell 2").get_by_role("button")
    ).to_have_accessible_name("6 of spades")
    expect(page.locator("#said-of-light")).to_contain_text("Winnable")


def test_undo_redo_and_restart_also_after_a_reload(table):
    positions = [table.open(4).position()]
    for move in DEAL_4_WIN[:3]:
        table.tap(move)
        positions.append(table.position())
    table.page.keyboard.press("u")
    table.page.keyboard.press("Control+z")
    assert table.position() == positions[1]
    table.expect_light("green")

    table.page.reload()
    assert int(table.stat("score").inner_text()) <= 1000 - 2 - 2 * 5
    table.button("Redo").click()
    table.page.keyboard.press("Control+Shift+z")
    assert table.position() == positions[3]
    table.expect_moves(3)

    table.button("Restart").click()
    table.expect_moves(0)
    assert table.position() == positions[0]
    expect(table.button("Redo")).to_be_disabled()

    table.page.reload()
    table.expect_text("Undo brings your game back at no cost")
    table.button("Undo").click()
    expect(table.page.locator("#restarted")).to_be_hidden()
    assert table.position() == positions[3]
    table.button("Restart").click()
    table.page.keyboard.press("u")
    table.page.keyboard.press("u")
    assert table.position() == positions[2]
    table.expect_moves(2)
    assert Game.objects.get().undos == 3


def test_a_card_taken_back_or_undone_stays_out(table):
    table.open_board(board("QS KS", "KH"))
    table.tap("QH>1")
    table.expect_moves(1)
    expect(table.pile("1").locator("[data-card='QH']")).to_have_count(1)

    table.tap("KD>3")
    table.expect_moves(2)
    table.button("Undo").click()
    table.expect_moves(1)
    assert table.position() == board("QS KS QH", "KH")


def test_keys_leave_fields_and_shortcuts_alone_and_can_be_switched_off(table):
    page = table.open(1).page
    table.tap("6S>a")
    table.expect_moves(1)
    moved = table.position()

    page.keyboard.press("Alt+u")
    page.keyboard.press("n")
    page.get_by_label("Deal number").press("u")
    page.keyboard.press("Escape")
    table.player(letter_keys=False)
    page.reload()
    page.keyboard.press("u")
    assert table.position() == moved

    page.keyboard.press("Control+z")
    table.expect_moves(0)


def test_no_moves_left_is_announced(table):
    table.open_board(STUCK)

    expect(table.page.locator("[data-stuck]")).to_contain_text("No moves left")
    expect(table.page.locator("#said-of-light")).to_contain_text("No moves left")


def test_new_deal_by_number(table):
    table.open(1).button("New deal").click()
    field = table.page.get_by_label("Deal number")

    field.fill("banana")
    field.press("Enter")
    expect(table.page.get_by_role("alert")).to_contain_text("1 to 1,000,000")

    field.fill("31,465")
    field.press("Enter")
    expect(table.stat("deal")).to_have_text("31465")


def test_the_link_the_position_and_the_moves_can_be_copied(new_table):
    table = new_table(permissions=["clipboard-read", "clipboard-write"]).open(4)
    table.tap(*DEAL_4_WIN[:2])
    table.expect_moves(2)
    table.button("Menu").click()

    def copied(name):
        table.button(f"Copy {name}").click()
        expect(table.page.locator("#menu-status")).to_have_text(re.compile(f"Copied the {name}"))
        return table.page.evaluate("navigator.clipboard.readText()")

    assert copied("link") == f"{table.url}/deal/4/"
    assert read_board(copied("position")) == table.position()
    assert copied("moves").splitlines() == ["Deal 4", "Auto-play: on", "57 57"]


def test_the_lessons_are_offered_once(table):
    offer = table.open(1).page.get_by_text("New to FreeCell?")
    expect(offer).to_be_visible()

    table.page.reload()

    expect(offer).to_be_hidden()
