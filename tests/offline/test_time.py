"""Play in a tunnel is charged, and a pause in one is not."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import DailyEntry, Game, Progress, Result
from tests.support.devices import let_time_pass
from tests.support.playing import make_moves
from tests.support.processes import wait_until
from tests.support.winning import begin, winning_line

# Notes each time that the clock shows.
WATCH_THE_CLOCK = """() => {
  const clock = document.querySelector('[data-stat="time"]');
  window.times = [];
  new MutationObserver(() => times.push(clock.textContent)).observe(clock, { childList: true });
}"""


@pytest.fixture
def daily(player, phone):
    table = phone.visit("/daily/")
    table.page.clock.install()
    table.button("Start").click()
    table.expect_light("green")
    return table


@pytest.fixture
def last_moves(daily):
    """Brings the daily to within three moves of its end."""
    game = Game.objects.get()
    line = winning_line(game.deal_number)
    make_moves(game, line[:-3])
    daily.page.reload()
    daily.expect_moves(len(line) - 3)
    daily.expect_light("green")
    return line[-3:]


@pytest.mark.loads_pages_online
def test_a_daily_resumed_offline_is_ranked_with_the_time_played(server, daily, last_moves):
    daily.button("Pause").click()
    wait_until(lambda: Game.objects.get().is_paused, "the pause")
    server.stop()
    daily.button("Resume").click()
    let_time_pass(daily, 65)
    daily.tap(*last_moves)
    daily.expect_win()
    played = daily.seconds()
    let_time_pass(daily, 120)

    server.start()

    daily.expect_text("1-day streak")
    result = Result.objects.get()
    assert result.daily_date is not None
    assert 65 <= played == result.seconds


@pytest.mark.loads_pages_online
def test_the_clock_never_goes_back_and_a_pause_is_free(server, daily):
    daily.page.evaluate(WATCH_THE_CLOCK)
    server.stop()
    let_time_pass(daily, 74)
    daily.button("Pause").click()
    paused_at = daily.seconds()
    let_time_pass(daily, 25)
    assert daily.seconds() == paused_at >= 74

    server.start()
    wait_until(lambda: daily.seconds() and Game.objects.get().is_paused, "the pause")
    assert Game.objects.get().clock_counted.seconds == paused_at
    daily.button("Resume").click()
    daily.expect_light("green")
    times = daily.page.evaluate("times")
    assert times == sorted(times)


@pytest.mark.loads_pages_online
def test_a_pause_that_is_held_up_on_its_way_is_free(server, phone):
    table = phone.open("/deal/1/")
    table.tap("6S>a")
    table.expect_moves(1)
    with server.suspended():
        table.button("Pause").click()
        paused_at = table.seconds()
        table.page.wait_for_timeout(4000)  # The pause itself, too short for the page to give up.

    wait_until(lambda: Game.objects.get().is_paused, "the pause")
    assert Game.objects.get().clock_counted.seconds == paused_at


@pytest.mark.loads_pages_online
def test_a_pause_made_offline_outlives_the_browser(server, daily, phone):
    server.stop()
    daily.button("Pause").click()
    let_time_pass(daily, 600)
    shown = daily.seconds()
    phone.close()
    server.start()

    phone.open("/stats/")

    wait_until(lambda: not Game.objects.get().clock.is_running, "the report")
    assert Game.objects.get().clock_counted.seconds == shown < 30


def test_a_daily_that_arrives_after_its_grace_is_practice(server, last_moves, phone):
    server.stop()
    phone.close()
    table = phone.open("/daily/")
    table.expect_light("offline")
    table.tap(*last_moves)
    table.expect_win()
    table.page.reload()
    expect(table.expect_win()).to_contain_text("not yet sent")
    phone.close()
    DailyEntry.objects.update(deadline=timezone.now() - timedelta(minutes=1))
    server.start()

    phone.open("/stats/").expect_text("the game is kept as practice")

    progress = Progress.objects.get()
    assert (progress.played, progress.won, progress.daily_streak) == (1, 1, 0)
    assert Result.objects.get().daily_date is None


@pytest.mark.loads_pages_online
def test_the_front_page_opens_the_game_last_played_anywhere(player, phone, desktop):
    older = begin(player, 1)
    starting = phone.open("/daily/")
    starting.button("Start").click()
    starting.expect_moves(0)

    table = desktop.open("/")
    expect(table.page).to_have_title(f"{player.games.get(kind='daily').name} · FreeCell")
    table.page.get_by_role("link", name="Back to that game").click()
    expect(table.stat("deal")).to_have_text("1")

    make_moves(older, "9C>b")
    table = phone.open("/")
    expect(table.stat("deal")).to_have_text("1")
    expect(table.page.locator(".note", has_text="Daily")).to_contain_text("still in progress")
