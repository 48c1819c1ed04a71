from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from games.wording import clock_time
from tests.support.devices import stored_on
from tests.support.processes import wait_until

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def playing(table):
    table.open(1).tap("6S>a")
    table.expect_moves(1)
    return table


def expect_running(table, running):
    wait_until(lambda: Game.objects.get().clock.is_running == running, f"running={running}")
    expect(table.card("6S").locator(".card-face")).to_be_visible(visible=running)


def test_dialogs_and_a_hidden_tab_stop_the_clock_and_hide_the_cards(playing):
    for name in ("Pause", "Menu", "New deal"):
        playing.button(name).click()
        expect_running(playing, False)
        playing.page.keyboard.press("Escape")
        expect_running(playing, True)

    for hidden in (True, False):
        playing.page.evaluate(SET_HIDDEN, hidden)
        expect_running(playing, not hidden)


def test_a_reload_keeps_the_clock(playing):
    Game.objects.update(clock_counted=timedelta(minutes=61))

    with playing.page.expect_request(lambda request: "signal=resume" in (request.post_data or "")):
        playing.page.reload()

    expect(playing.stat("time")).to_contain_text("1:01:")
    assert 200 < int(playing.stat("score").inner_text()) <= 998 - 61 * 12
    expect_running(playing, True)


def test_the_page_says_that_it_is_still_here(table):
    table.page.clock.install()
    table.open(1).tap("6S>a")
    table.expect_moves(1)

    with table.page.expect_request(lambda request: "signal=here" in (request.post_data or "")):
        table.page.clock.run_for(11_000)


def test_a_move_says_as_much_and_puts_that_off(table):
    table.page.clock.install()
    table.open(1).tap("6S>a")
    table.expect_light("green")
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 1)
    reports = []
    table.page.on("request", lambda sent: sent.url.endswith("/report/") and reports.append(sent))

    for number, cell in enumerate("bab", start=2):
        table.page.clock.run_for(4_000)
        table.tap(f"6S>{cell}")
        wait_until(lambda number=number: Game.objects.get().moves == number, "the move")

    assert [sent for sent in reports if "signal=here" in sent.post_data] == []


def is_a_resume(response):
    return "resume" in (response.request.post_data or "")


def test_pause_in_one_window_pauses_the_other(playing, new_table):
    other = new_table(beside=playing)
    # Opening a game resumes it, so that must come before the pause.
    with other.page.context.expect_event("response", is_a_resume):
        other.open(1)
    playing.button("Pause").click()

    expect(other.page.get_by_role("dialog", name="Paused")).to_be_visible()
    expect_running(other, False)
    paused_at = Game.objects.get().clock_counted
    other.page.clock.install()
    other.page.clock.run_for(22_000)
    assert Game.objects.get().clock.reading(timezone.now()) == paused_at

    other.button("Resume").click()
    expect_running(playing, True)
    assert Game.objects.get().clock_counted - paused_at < timedelta(seconds=1)


def test_pause_on_one_device_pauses_the_other(playing, new_table):
    other = new_table()
    other.page.context.add_cookies(playing.page.context.cookies())
    other.page.clock.install()
    with other.page.expect_response("**/report/"):
        other.open(1)
    playing.button("Pause").click()
    expect_running(playing, False)
    paused_at = Game.objects.get().clock_counted

    other.page.clock.run_for(11_000)

    expect(other.page.get_by_role("dialog", name="Paused")).to_be_visible()
    assert Game.objects.get().clock.reading(timezone.now()) == paused_at
    expect(other.stat("time")).to_have_text(clock_time(paused_at.total_seconds()))


def test_a_hidden_tab_does_not_pause_the_one_in_use(playing, new_table):
    other = new_table(beside=playing).open(1)
    playing.page.evaluate(SET_HIDDEN, True)
    other.tap("9C>b")

    other.expect_moves(2)
    expect_running(other, True)


def test_a_guess_that_arrives_after_the_pause_adds_no_time(playing):
    held = []

    def guess_and_hold(route):
        response = route.fetch()
        answer = response.json()
        answer["game"]["milliseconds"] += 30_000  # As after a long silence.
        answer["game"]["par"] = 99  # Shows when the page has taken the answer in.
        held.append(lambda: route.fulfill(response=response, json=answer))

    playing.page.route("**/snapshot/**", guess_and_hold, times=1)
    playing.page.evaluate("dispatchEvent(new Event('focus'))")
    wait_until(lambda: playing.seconds() >= 0 and held, "the snapshot")
    with playing.page.expect_request_finished(lambda each: "=pause" in (each.post_data or "")):
        playing.button("Pause").click()
    wait_until(lambda: not stored_on(playing)[0]["copies"][0]["clock"]["owed"], "the answer")
    paused_at = playing.seconds()

    held[0]()

    wait_until(lambda: stored_on(playing)[0]["copies"][0]["game"]["par"] == 99, "the snapshot")
    assert playing.seconds() == paused_at
