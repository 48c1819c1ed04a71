"""A table that is open while the language or the court letters are changed somewhere else."""

import pytest
from playwright.sync_api import expect

from games.play import change_preferences
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until


@pytest.fixture
def player(table):
    table.open_after(4, DEAL_4_WIN[:2]).expect_light("green")
    return table.player()


@pytest.mark.parametrize(
    ("change", "page"),
    [({"language": "fr"}, "html[lang=fr]"), ({"english_courts": True}, "html.english-courts")],
)
def test_it_reloads_once_every_move_is_sent(table, player, hold, change, page):
    change_preferences(player, **change)
    held = hold(table, "**/upload/")
    table.tap(*DEAL_4_WIN[2:4])
    wait_until(lambda: table.page.evaluate("true") and held, "the first move")
    held[0].continue_()
    wait_until(lambda: table.page.evaluate("true") and held[1:], "the second move")
    expect(table.page.locator(page)).to_have_count(0)

    held[1].continue_()

    expect(table.page.locator(page)).to_have_count(1)
    table.expect_moves(4)


def test_a_reload_that_brings_the_same_page_is_not_repeated(table, player):
    def answer_in_french(route):
        response = route.fetch()
        route.fulfill(response=response, json=response.json() | {"language": "fr"})

    table.page.route("**/upload/", answer_in_french)
    with table.page.expect_navigation():
        table.tap(DEAL_4_WIN[2])
    table.expect_light("green")
    table.page.evaluate("window.isSamePage = true")

    for count in (4, 5):
        table.tap(DEAL_4_WIN[count - 1])
        table.expect_moves(count)
        table.expect_light("green")

    assert table.page.evaluate("window.isSamePage")
