from itertools import combinations

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from games.engine import Position
from tests.support.positions import DEAL_1_LOSS
from tests.support.winning import begin

LONGEST_COLUMN = Position.parse(
    "KC - - - | 3C 3D 4D 5D 6D 7D KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS | KD QC JD TC 9D"
    " | KH QS JH TS 9H | 2C 2D 2S 4C | 8S 7H 6S 5H | QD JC TD 9C | 8D 7C 6C 5C | 8C 4S 3H"
)
MAIN_SIZES = [(320, 568), (390, 844), (568, 320), (1366, 650), (1440, 900)]
SIZES = [*MAIN_SIZES, (667, 375), (844, 390), (768, 1024), (1024, 600), (1024, 768)]

# What lies outside the window, or under something else.
OUT_OF_SIGHT = """() => [...document.querySelectorAll(
    `.board-columns .card :is(.card-rank, .card-suit), .card:last-child,
    .controls button, .light, [data-stat], .today a, .table-menu`
)].filter((element) => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const owner = element.closest(".card") ?? element;
    const heights = owner.dataset.card ? [top + 1, bottom - 1] : [(top + bottom) / 2];
    const seen = heights.every(
        (y) => owner.contains(document.elementFromPoint((left + right) / 2, y)));
    return !seen || left < 0 || right > innerWidth;
}).map((element) => element.closest(".card")?.dataset.card ?? element.textContent)"""
SMALLEST_RANK = """() => Math.min(
    ...[...document.querySelectorAll("[data-pile='1'] .card-rank use")]
        .map((rank) => rank.getBoundingClientRect().height))"""
SCROLLS = """() => document.documentElement.scrollHeight > innerHeight
    || document.documentElement.scrollWidth > innerWidth"""
# The boxes of the elements that are shown, or with `ofText`, of what is in them.
BOXES = """([selector, ofText]) => [...document.querySelectorAll(selector)].map((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    const {left, top, right, bottom, width, height} = (ofText ? range : element)
        .getBoundingClientRect();
    const name = element.dataset.card ?? element.textContent.trim();
    return {name, left, top, right, bottom, width, height};
}).filter(({height}) => height)"""
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
NOTIFY = """async (text) => (await import("/static/js/table/notes.js")).showNotice(text)"""
LONG_NOTICE = (
    "The game was lost by move 100, when the 10♠ went to an empty column. "
    "You are now back at the position just before it, so try another move."
)


def boxes(table, selector, *, of_text=False):
    return table.page.evaluate(BOXES, [selector, of_text])


def touch(one, other, gap=0, depth=1):
    """Whether two boxes overlap, or are side by side with less than `gap` between them."""
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > -gap and down > depth


def covered_cards(table):
    notes = boxes(table, ".note")
    assert notes
    cards = boxes(table, "[data-card]")
    return [card["name"] for card in cards if any(touch(card, note) for note in notes)]


def each_size(table, sizes=MAIN_SIZES):
    for width, height in sizes:
        table.page.set_viewport_size({"width": width, "height": height})
        table.page.evaluate(NEXT_FRAME)
        yield width, height


@pytest.mark.parametrize("looks", [{}, {"left_handed": True, "large_print": True}])
def test_a_19_card_column_is_on_every_screen_and_readable(table, looks):
    table.open_board(LONGEST_COLUMN, light=False, **looks)
    assert table.pile("1").locator("[data-card]").count() == 19

    for width, height in SIZES:
        table.page.set_viewport_size({"width": width, "height": height})
        assert table.page.evaluate(OUT_OF_SIGHT) == [], (width, height)
        assert not table.page.evaluate(SCROLLS), (width, height)
        # As tall as the capitals of 14-pixel text.
        assert table.page.evaluate(SMALLEST_RANK) >= 10, (width, height)

    for size in each_size(table):
        table.card("3D").click()
        expect(table.page.locator("#notice")).to_contain_text("not in order")
        assert covered_cards(table) == [], size
        table.page.evaluate(NOTIFY, LONG_NOTICE)
        assert covered_cards(table) == [], size
        assert boxes(table, "#notice")[0]["bottom"] <= size[1]

    # Over the figures, it must not pass a tap on to the link beneath.
    table.page.set_viewport_size({"width": 320, "height": 568})
    table.page.locator("#notice[data-aside]").click()
    expect(table.page.locator("#notice")).to_be_empty()


def test_a_fresh_deal_uses_the_screen_and_no_note_hides_it(table):
    begin(table.player(), 1)
    table.open(617).expect_text("Back to that game")
    least = {(390, 844): (44, 48), (1366, 650): (100, 34), (1440, 900): (112, 44)}

    for size in each_size(table):
        first = boxes(table, "[data-pile='1'] .card")[0]
        width, strip = least.get(size, (36, 23))
        assert first["width"] >= width, size
        assert first["height"] >= strip, size
        # A covered court is a whole picture inside its strip, or none.
        (queen,) = boxes(table, "[data-card=QD]")
        pictures = boxes(table, "[data-card=QD] .card-art")
        assert len(pictures) == (size == (390, 844))
        assert all(each["height"] > 20 and each["bottom"] < queen["bottom"] for each in pictures)
        assert covered_cards(table) == [], size

    table.card("QD").evaluate("(card) => card.toggleAttribute('data-peeked')")
    assert boxes(table, "[data-card=QD] .card-art")[0]["height"] > 100

    table.page.locator(".note:has(a) > span").evaluate("(e, text) => e.append(text)", LONG_NOTICE)
    for size in each_size(table):
        assert covered_cards(table) == [], size


def test_no_two_labels_run_together(table):
    table.open_after(1, DEAL_1_LOSS)
    expect(table.button("Rewind")).to_be_visible()
    table.stat("deal").evaluate("(figure) => { figure.textContent = '1000000' }")
    # A slow first visit is in the system's font, which can be much wider than ours.
    table.page.evaluate("document.documentElement.style.setProperty('--font-text', 'system-ui')")
    labels = ".controls button, .stats dt, .stats dd, .today-words, .verdict > *, #rewind"
    lamp = render_to_string(
        "table/lamp.html", {"state": "red", "light": {"positions_searched": 1_234_567}}
    )
    table.page.locator("[data-light]").evaluate("(old, html) => { old.outerHTML = html }", lamp)

    for size in each_size(table, SIZES):
        assert table.page.evaluate(OUT_OF_SIGHT) == [], size
        across = boxes(table, ".controls button, .stats dd", of_text=True)
        clashes = [(a, b) for a, b in combinations(across, 2) if touch(a, b, gap=8, depth=8)]
        clashes += [(a, b) for a, b in combinations(boxes(table, labels), 2) if touch(a, b, gap=-1)]
        assert [(a["name"], b["name"]) for a, b in clashes] == [], size


def test_par_and_the_longest_run_explain_themselves_for_long_enough(table):
    page, notice = table.page, table.page.locator("#notice")
    page.clock.install()
    table.open(1).expect_light("green")
    expect(table.stat("run")).to_have_text("5")
    page.context.set_offline(True)
    table.tap("6S>a")
    expect(table.stat("run")).to_have_text("4")

    table.stat("par").click()
    expect(notice).to_contain_text("100 extra points")
    expect(table.stat("par")).to_have_text("49")

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    table.button("Max run").press("Enter")
    page.clock.fast_forward(9000)
    expect(notice).to_contain_text("how many cards can move at once")
    page.clock.fast_forward(9000)
    expect(notice).to_be_empty()
