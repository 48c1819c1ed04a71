from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.table.pages import offline_table
from tests.support.playing import make_moves
from tests.support.winning import begin_daily, win_daily, winning_line


def expect_today(table, state, streak):
    words = table.page.locator("#today a[href='/daily/']")
    expect(words).to_have_text(f"Daily {state} Streak {streak}", use_inner_text=True)


def test_the_daily_and_the_streak_stay_true_with_no_word_from_the_server(table, time_machine):
    page, player, now = table.page, table.player(), timezone.now()
    time_machine.move_to(now - timedelta(days=1))
    win_daily(player)
    time_machine.move_to(now)
    game = begin_daily(player)
    *moves, last = winning_line(game.deal_number)
    make_moves(game, moves)
    # A wrong clock on the device must change nothing.
    page.clock.install(time=now + timedelta(days=30))
    page.goto(f"{table.url}/games/{game.id}/")
    expect_today(table, "In progress", 1)

    page.route("**/upload/", lambda route: route.abort())
    table.tap(last)
    expect_today(table, "Won", 2)
    table.expect_win()

    page.reload()  # The server still has it in progress.
    table.expect_win()
    expect_today(table, "Won", 2)

    page.route(
        "**/deal/7/", lambda route: route.fulfill(body=offline_table(), content_type="text/html")
    )
    table.open(7)
    expect_today(table, "Won", 2)

    page.clock.fast_forward("24:00:00")
    expect_today(table, "Not begun", 2)
    page.clock.fast_forward("24:00:00")
    expect_today(table, "Not begun", 0)
