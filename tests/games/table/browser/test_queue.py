"""Moves show at once, and reach the server once and in order whatever the network does."""

import json
import re

from playwright.sync_api import expect

from games.engine import deal, replay
from games.models import Event, Game
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until

TEN_MOVES = DEAL_4_WIN[:10]

# Looks at the card within the very event of the tap, so before the next frame.
WATCH_THE_EIGHT = """() => {
    const body = document.querySelector('[data-card="8S"]').firstElementChild;
    const from = body.getBoundingClientRect().x;
    window.journey = new Promise((resolve) => addEventListener("pointerup", () => {
        const glides = body.getAnimations().length > 0;
        resolve({glides, jumped: body.getBoundingClientRect().x !== from});
    }));
}"""


def logged_moves():
    return list(Event.objects.filter(kind="move").values_list("move", flat=True))


def after(moves):
    return replay(deal(4), moves, auto_play=True)


def test_on_a_slow_network_moves_show_at_once_and_arrive_in_order(new_table):
    table = new_table(reduced_motion="no-preference").open(4)
    table.page.wait_for_function(
        "() => !document.querySelector('#board').getAnimations({subtree: true}).length"
    )
    network = table.page.context.new_cdp_session(table.page)
    network.send("Network.enable")
    network.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1},
    )

    table.card("8S").click()
    table.page.evaluate(WATCH_THE_EIGHT)
    table.pile("7").click()
    assert table.page.evaluate("journey") == {"glides": True, "jumped": False}
    for count in range(2, 11):
        table.tap(TEN_MOVES[count - 1])
        assert table.position() == after(TEN_MOVES[:count])

    table.expect_moves(10)
    assert logged_moves() == list(map(str, TEN_MOVES))
    assert table.position() == Game.objects.get().position


def test_a_move_whose_reply_is_lost_is_sent_again_and_made_once(table):
    sent = []

    def lose_the_reply(route):
        sent.append(json.loads(route.request.post_data_json["actions"])[0]["request_id"])
        route.fetch()
        route.abort()

    table.open(4).page.route("**/upload/", lose_the_reply)
    table.tap(*TEN_MOVES[:3])
    expect(table.page.get_by_text("not yet sent")).to_be_visible()
    wait_until(lambda: table.position() and len(sent) > 1, "a retry")
    table.page.unroute_all(behavior="wait")

    table.expect_moves(3)
    expect(table.page.get_by_text("not yet sent")).to_have_count(0)
    assert len(set(sent)) == 1
    assert logged_moves() == list(map(str, TEN_MOVES[:3]))
    assert table.position() == Game.objects.get().position


def test_play_goes_on_offline(table):
    table.open(4).page.context.set_offline(True)
    table.tap(*TEN_MOVES[:4])
    table.button("Undo").click()
    expect(table.page.get_by_text("not yet sent")).to_be_visible()
    assert table.position() == after(TEN_MOVES[:3])

    table.page.context.set_offline(False)

    table.expect_light("green")
    game = Game.objects.get()
    assert (game.position, game.undos) == (table.position(), 1)


def test_a_hint_overtaken_by_a_move_is_not_asked_for(table, hold):
    held = hold(table.open(4), "**/upload/")
    table.tap(TEN_MOVES[0])
    wait_until(lambda: table.position() and held, "the first move")
    table.button("Hint").click()
    table.tap(TEN_MOVES[1])
    held[0].continue_()
    table.page.unroute_all()

    table.expect_moves(2)
    assert not Game.objects.get().hint_pressed


def test_a_reload_keeps_moves_that_were_still_waiting(table):
    table.open(4).page.route("**/upload/", lambda route: route.fulfill(status=503))
    table.tap(*TEN_MOVES[:3])

    table.page.reload()
    table.expect_unsent(3)
    assert table.position() == after(TEN_MOVES[:3])
    table.page.unroute_all(behavior="wait")

    table.expect_moves(3)
    assert logged_moves() == list(map(str, TEN_MOVES[:3]))


def test_an_old_tab_cannot_overwrite_a_newer_game(table, new_table):
    table.open(4).tap(TEN_MOVES[0])
    table.expect_moves(1)
    old = new_table()
    old.page.context.add_cookies(table.page.context.cookies())
    # It must not find out by itself first, by either of the requests that would tell it.
    old.page.route(re.compile("/(snapshot|provisions)/"), lambda route: route.fulfill(status=429))
    old.open(4)
    table.tap(*TEN_MOVES[1:3])
    table.expect_moves(3)

    old.tap("7H>a")

    expect(old.page.get_by_text("moved on in another tab")).to_be_visible()
    assert old.position() == after(TEN_MOVES[:3])
    old.button("Undo").click()
    old.expect_moves(2)
    assert old.position() == Game.objects.get().position == after(TEN_MOVES[:2])


def test_a_tab_that_regains_focus_catches_up(table, new_table):
    old = new_table().open(4)
    table.page.context.add_cookies(old.page.context.cookies())
    table.open(4).tap(*TEN_MOVES[:2])
    table.expect_moves(2)

    old.page.evaluate("dispatchEvent(new Event('focus'))")

    old.expect_moves(2)
    assert old.position() == after(TEN_MOVES[:2])


def test_a_tab_whose_player_has_changed_reloads(table):
    table.open(4).tap(TEN_MOVES[0])
    table.expect_moves(1)
    table.page.context.clear_cookies()

    with table.page.expect_event("load"):
        table.page.evaluate("dispatchEvent(new Event('focus'))")

    assert table.position() == deal(4)


def test_leaving_a_game_for_another_needs_a_yes(table):
    table.open(1).tap("6S>a")
    table.expect_moves(1)
    question = table.page.get_by_role("alertdialog")

    table.open(4).tap(TEN_MOVES[0])
    expect(question).to_contain_text("counts as abandoned")
    table.page.keyboard.press("Escape")
    expect(table.pile("5").locator("[data-card='8S']")).to_have_count(1)
    assert Game.objects.get().is_playing

    table.tap(TEN_MOVES[0])
    question.get_by_role("button", name="Abandon").click()
    table.expect_moves(1)
    assert dict(Game.objects.values_list("deal_number", "status")) == {1: "abandoned", 4: "playing"}
