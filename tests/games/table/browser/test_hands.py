"""The quicker ways to move, and to find a card."""

from playwright.sync_api import expect

from games.engine import deal
from tests.support.positions import board

# The 10♠ 9♥ run fits on the J♦, and all that is left lies under Kings and Queens.
RUN = ("9S KS TS 9H", "9D KD JD", "TH KH QS", "TD QH JS", "JH KC", "QD QC")


def piles_marked_legal(table):
    return table.page.locator("[data-legal]").evaluate_all("all => all.map((e) => e.dataset.pile)")


def is_shown_whole(table, card):
    """Whether nothing is drawn over the foot of a card."""
    return table.card(card).evaluate("""(card) => {
        const bodies = [...document.querySelectorAll(".card-body")];
        for (const body of bodies) body.style.pointerEvents = "auto";
        const {x, width, bottom} = card.firstElementChild.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, bottom - 4);
        for (const body of bodies) body.removeAttribute("style");
        return card.contains(top);
    }""")


def test_a_tap_on_the_last_card_moves_the_run_that_fits(table):
    start = board(*RUN)
    table.open_board(start, auto_play=False)

    mouse = table.page.mouse
    mouse.move(*table.centre(table.card("9H")))
    mouse.down()
    mouse.move(*table.centre(table.pile("2")), steps=2)
    expect(table.page.locator("[data-bared]")).to_have_attribute("data-card", "TS")
    mouse.up()
    expect(table.page.locator("[data-bared]")).to_have_count(0)
    expect(table.page.locator("#notice")).to_contain_text("The 9♥ does not fit on the J♦")

    table.card("9H").click()
    assert piles_marked_legal(table) == ["a", "b", "c", "d", "home-H", "2", "7", "8"]
    table.pile("2").click()
    assert table.position() == board("9S KS", "9D KD JD TS 9H", *RUN[2:])

    table.button("Undo").click()
    table.tap("9H>7")
    assert table.position() == board("9S KS TS", *RUN[1:], "9H")
    table.expect_moves(1)

    full = board("9S TS 9H", "9D JD", "TH", "TD", "JH", "JS", "QD QH", "QS QC", cells="KC KD KH KS")
    table.page.goto("about:blank")  # Or it would follow the player to the new game by itself.
    table.open_board(full, auto_play=False)
    table.tap("9H>2")
    expect(table.page.locator("#notice")).to_contain_text("That run has 2 cards, and only 1")
    table.card("TS").dblclick()
    expect(table.page.locator("#notice")).not_to_contain_text("nowhere")
    assert table.position() == full


def test_the_right_button_sends_an_exposed_card_and_shows_a_buried_one(table):
    mouse = table.open(1).page.mouse
    table.page.evaluate(
        "addEventListener('contextmenu', (e) => { window.hadMenu ||= !e.defaultPrevented })"
    )

    mouse.move(*table.centre(table.card("2S")))
    assert not is_shown_whole(table, "2S")
    mouse.down(button="right")
    assert is_shown_whole(table, "2S")
    mouse.up(button="right")
    assert not is_shown_whole(table, "2S")
    assert table.position() == deal(1)

    table.card("6S").click(button="right")
    table.expect_moves(1)
    assert str(table.position().cells[0]) == "6S"
    assert table.page.evaluate("hadMenu") is False


def test_holding_a_foundation_lights_the_card_that_it_needs(table):
    table.open_board(board(*RUN), auto_play=False)
    mouse, wanted = table.page.mouse, table.page.locator("[data-wanted]")

    mouse.move(*table.centre(table.pile("home-S")))
    mouse.down()
    expect(wanted).to_have_attribute("data-card", "9S")
    assert is_shown_whole(table, "9S")
    expect(table.page.locator("#said-of-cards")).to_contain_text("9 of spades is needed next")
    mouse.up()
    expect(table.page.locator("[data-wanted], [data-held]")).to_have_count(0)

    table.tap("8S>1")
    assert table.position() == board("9S KS TS 9H 8S", *RUN[1:])


def test_with_one_tap_moves_a_tap_sends_one_card_and_the_other_ways_still_work(phone):
    phone.player(one_tap=True)
    fingers = phone.page.context.new_cdp_session(phone.open(1).page)
    x, _ = phone.centre(phone.card("6S"))

    # Near the top of the card, where the one beneath will be.
    top = phone.card("6S").bounding_box()["y"] + 5
    phone.taps(fingers, (x, top), (x, top))
    phone.expect_moves(1)
    assert str(phone.position().cells[0]) == "6S"

    phone.drag("9C>d")
    phone.taps(fingers, phone.centre(phone.card("2H")), seconds_down=0.6)
    phone.pile("c").tap()
    phone.expect_moves(3)
    assert list(map(str, phone.position().cells)) == ["6S", "None", "2H", "9C"]

    phone.card("6D").focus()
    phone.page.keyboard.press("Enter")
    expect(phone.card("6D")).to_have_attribute("data-held", "")
