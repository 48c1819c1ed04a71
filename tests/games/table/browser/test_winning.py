from playwright.sync_api import expect

from games.deals import par_of
from games.models import Game
from tests.support.positions import DEAL_4_WIN, board
from tests.support.processes import wait_until
from tests.support.table import pile_of

# The ending takes cards and runs to columns, empty columns, cells and home, and out of a cell.
OPENING, ENDING = DEAL_4_WIN[:18], DEAL_4_WIN[18:]
FOCUSED = """() => [
    document.activeElement.closest("[data-pile]")?.dataset.pile, document.activeElement.dataset.card
]"""


def test_taps_win_deal_4_with_the_right_score_and_stars(table):
    table.open(4).tap(*DEAL_4_WIN)

    summary = table.expect_win()
    seconds = int(Game.objects.get().clock_counted.total_seconds())
    score = 1000 - 2 * 37 - seconds // 5 + (100 if par_of(4) >= 37 else 0)
    table.expect_moves(37)
    expect(table.stat("score")).to_have_text(str(score))
    expect(summary).to_contain_text(f"{score:,}")
    expect(summary.get_by_role("img", name="3 of 3 stars")).to_be_visible()

    table.page.reload()
    table.expect_win()


def test_drags_win(table):
    table.open_after(4, OPENING).drag(*ENDING)

    table.expect_win()
    table.expect_moves(37)


def test_touch_wins_on_a_phone(phone):
    phone.open_after(4, OPENING)
    for move in ENDING:
        phone.page.touchscreen.tap(*phone.centre(phone.card(move.card)))
        phone.page.touchscreen.tap(*phone.centre(phone.pile(pile_of(move))))

    phone.expect_win()
    phone.expect_moves(37)


def test_the_keyboard_alone_wins(table):
    page = table.open_after(4, OPENING).page
    piles = ["a", "b", "c", "d", "home-C", "home-D", "home-H", "home-S", *"12345678"]

    def go_to(pile):
        steps = (piles.index(pile) - piles.index(page.evaluate(FOCUSED)[0]) + 8) % 16 - 8
        for _ in range(abs(steps)):
            page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")

    for _ in ("Daily", "Leaderboards", "Menu", "Par", "Max run", "the cards"):
        page.keyboard.press("Tab")
    for move in ENDING:
        position = table.position()
        go_to(position.place_of(move.card))
        for _ in position.cards_from(move.card)[1:]:
            page.keyboard.press("ArrowUp")
        assert page.evaluate(FOCUSED)[1] == str(move.card)
        page.keyboard.press("Enter")
        go_to(pile_of(move))
        page.keyboard.press("Space")

    expect(table.expect_win().locator(":focus")).to_have_count(1)
    table.expect_moves(37)


def test_finish_appears_once_the_columns_are_in_order(table):
    table.open_board(board("QS KS"), auto_play=False)
    expect(table.button("Finish")).to_have_count(0)

    table.tap("KS>a")
    table.button("Finish").click()

    table.expect_win()
    table.expect_moves(1)


def test_the_cards_bounce_and_a_key_skips_that(new_table):
    table = new_table(reduced_motion="no-preference")
    table.open_board(board("QS KS"))
    table.page.clock.install()
    table.page.clock.pause_at(table.page.evaluate("Date.now() / 1000 + 60"))
    bouncing = "document.querySelector('#board').getAnimations({subtree: true}).length >= 52"

    table.tap("KS>a")
    wait_until(lambda: table.page.evaluate(bouncing), "the bounce")
    table.page.keyboard.press("Space")

    table.expect_win()
    assert not table.page.evaluate(bouncing)


def test_restart_after_a_win_is_a_fresh_attempt(table):
    won = table.open_board(board("QS KS"))
    table.tap("KS>a")
    table.expect_win().get_by_role("button", name="Close").click()

    table.button("Restart").click()

    table.expect_moves(0)
    assert table.position() == won.opening
    expect(table.stat("time")).to_have_text("0:00")
