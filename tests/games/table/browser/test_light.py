import re

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from games.light import Light, LightState
from games.models import Game
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN, NEEDS_AUTO_PLAY_OFF
from tests.support.processes import wait_until

NOTE_WHAT_IS_SAID = """window.said = [];
new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes)
        if (target.id === "said-of-light" && addedNodes.length) said.push(target.textContent);
}).observe(document, { subtree: true, childList: true });"""


def leave_polling_to_the_table(table):
    """Fail the early polls, which name no player."""
    table.page.route(
        "**/light/*",
        lambda route: route.fallback() if "x-player" in route.request.headers else route.abort(),
    )


@pytest.mark.both_ways
def test_deal_1_is_green_and_deal_11982_is_red(table):
    expect(table.open(1).expect_light("green")).to_contain_text(re.compile(r"in \d+ moves"))
    expect(table.open(11982).expect_light("red")).to_contain_text("61,643 positions")
    expect(table.button("Rewind")).to_have_count(0)


@pytest.mark.both_ways
def test_one_press_of_rewind_undoes_a_loss(new_table):
    table = new_table(reduced_motion="no-preference").open(1)
    table.tap(*DEAL_1_LOSS[:-1])
    winnable = table.position()
    table.tap(DEAL_1_LOSS[-1], "TC>7")

    table.expect_light("red")
    expect(table.page.locator("#said-of-light")).to_contain_text("No way to win")
    table.button("Rewind 2 moves").click()

    assert table.position() == winnable
    table.expect_text("lost the game")
    table.expect_light("green")
    table.expect_moves(5)
    expect(table.page.locator("#board :focus")).to_have_count(1)


@pytest.mark.both_ways
def test_following_hints_wins(table):
    table.open_after(4, DEAL_4_WIN[:22])
    counts = []
    while not table.position().is_won:
        table.page.keyboard.press("h")
        hint = table.page.locator("[data-hint-card]").inner_text()
        counts.append(int(re.search(r"(\d+) moves? to win", hint)[1]))
        table.tap(table.hinted_move())

    table.expect_win()
    assert counts == sorted(set(counts), reverse=True)
    assert Game.objects.get().hints == len(counts)


def test_a_hint_is_drawn_and_survives_a_reload(table):
    table.open(1).button("Hint").click()
    move = table.hinted_move()
    expect(table.stat("score")).to_have_text("980")
    expect(table.page.locator("#said-of-light")).to_contain_text(f"Move the {move.card.name} ")

    table.page.reload()

    assert table.hinted_move() == move
    expect(table.stat("score")).to_have_text("980")
    expect(table.card(move.card)).to_have_attribute("data-pointed", "from")
    expect(table.page.locator(".board-arrow")).to_be_visible()


def test_verdict_and_hint_leave_with_their_position(table, hold):
    table.open(1).button("Hint").click()
    move = table.hinted_move()
    table.expect_light("green")
    hold(table, "**/upload/")

    table.tap(move)

    assert table.page.locator("[data-light]").get_attribute("data-light") == "checking"
    assert table.page.locator("[data-hint-card], [data-pointed]").count() == 0


def test_a_screen_reader_hears_green_once_and_with_its_count(table):
    def first_without_the_count(route):
        reply = route.fetch()
        if not counting:
            counting.append(reply)
            light = Light(LightState.GREEN, count_is_coming=True)
            lamp = render_to_string("table/lamp.html", {"state": light.state, "light": light})
            route.fulfill(
                body=f'<div id="light" data-more-to-come>{lamp}</div><div id="hint"></div>'
            )
        else:
            route.fulfill(response=reply)

    counting = []
    # With the count known beforehand, the polls do not slow down on a busy machine.
    table.open(1)
    expect(table.expect_light("green")).to_contain_text(re.compile(r"in \d+ moves"))
    table.page.add_init_script(NOTE_WHAT_IS_SAID)
    table.page.route("**/light/*", first_without_the_count)
    leave_polling_to_the_table(table)

    table.page.reload()

    expect(table.page.locator("#said-of-light")).to_contain_text(re.compile(r"in \d+ moves"))
    assert len(counting) == len(table.page.evaluate("window.said")) == 1


def test_a_late_answer_for_an_earlier_position_is_not_shown(table, hold):
    table.open(1).expect_light("green")
    table.page.goto("about:blank")
    polls = hold(table, "**/light/*")
    leave_polling_to_the_table(table)
    hold(table, "**/upload/")
    table.open(1)
    wait_until(lambda: table.position() and polls, "the first poll")
    late = polls[0].fetch()
    assert 'data-light="green"' in late.text()

    table.tap("6S>a")
    polls[0].fulfill(response=late)
    has_come = "(url) => performance.getEntriesByName(url).some((each) => each.responseStatus)"
    table.page.wait_for_function(has_come, arg=late.url)
    table.page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
    )

    assert table.page.locator("[data-light]").get_attribute("data-light") == "checking"


def test_with_the_light_off_only_hint_tells_of_a_loss(table):
    table.open(1).button("Menu").click()
    table.page.get_by_role("switch", name="Solve Light").click()
    table.expect_light("off")
    table.page.wait_for_load_state()
    table.tap(*DEAL_1_LOSS)
    table.expect_moves(6)
    expect(table.button("Rewind")).to_have_count(0)

    table.button("Hint").click()
    table.button("Rewind 1 move").click()

    table.expect_moves(5)
    table.expect_light("off")


def test_hint_offers_to_switch_auto_play_off(table):
    table.open_board(NEEDS_AUTO_PLAY_OFF)
    expect(table.expect_light("green")).to_contain_text("with auto-play off")

    table.button("Hint").click()
    table.button("Switch it off").click()

    expect(table.page.locator("[data-hint-card]")).to_be_visible()
    assert not table.player().preferences.auto_play
