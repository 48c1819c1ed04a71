"""Playing with the server stopped, and finding it all there afterwards."""

import re

import pytest
from playwright.sync_api import expect

from games.deals import difficulty_of
from games.engine import deal, replay
from games.models import Game, Progress, Result
from games.play import change_preferences
from leaderboards.models import Standing
from tests.support.access import faults_by_day_and_night
from tests.support.devices import stored_on
from tests.support.playing import logged_moves
from tests.support.positions import DEAL_4_WIN, board
from tests.support.processes import wait_until
from tests.support.winning import first_move, winning_line

WIN = list(DEAL_4_WIN)
HOLD_UP_STORAGE = """() => new Promise((held) => {
  indexedDB.open("freecell").onsuccess = ({ target }) => {
    const players = target.result.transaction("players", "readwrite").objectStore("players");
    const goOn = () => (players.count().onsuccess = () => goOn(held()));
    goOn();
  };
})"""


def after(count):
    return replay(deal(4), WIN[:count], auto_play=True)


def deal_by_number(table, typed):
    table.page.get_by_label("Deal number").fill(typed)
    table.page.get_by_role("button", name="Play", exact=True).click()


@pytest.mark.both_ways
def test_a_game_played_across_an_outage_and_a_closed_browser_is_on_a_second_device(
    server, player, phone, desktop, axe_source
):
    table = phone.visit("/deal/4/")
    table.tap(*WIN[:3])
    table.expect_moves(3)
    server.stop()

    table.tap(*WIN[3:8])
    phone.close()
    table = phone.open("/")
    table.expect_light("offline")
    table.expect_text("5 moves are not yet sent")
    assert table.position() == after(8)
    expect(table.stat("moves")).to_have_text("8")

    table.tap(*WIN[8:])
    summary = table.expect_win()
    expect(summary).to_contain_text("not yet sent")
    expect(table.stat("moves")).to_have_text("37")
    shown = int(table.stat("score").inner_text())
    assert faults_by_day_and_night(table.page, axe_source) == []
    table.page.reload()
    expect(table.expect_win()).to_contain_text("not yet sent")
    phone.close()

    server.start()
    phone.open("/stats/")
    result = wait_until(lambda: Result.objects.first(), "the win")
    assert logged_moves(Game.objects.get()) == WIN
    assert (result.score, result.stars, result.first_attempt) == (shown, 3, True)
    assert Standing.objects.filter(board="deal:4:first:all").count() == 1
    expect(desktop.open(f"/games/{result.game_id}/").expect_win()).to_contain_text(f"{shown:,}")


def test_moves_outlive_a_killed_browser_and_are_sent_once_from_many_tabs(server, phone):
    phone.visit("/deal/4/")
    phone.close()  # A browser writes its cookies only now and then.
    server.stop()
    table = phone.open("/")
    table.expect_light("offline")
    table.tap(*WIN[:5])
    wait_until(lambda: len(stored_on(table)[0]["copies"][-1]["actions"]) == 5, "the moves")
    phone.kill()

    tabs = [phone.open(path) for path in ("/", "/help/", "/")]
    tabs[0].expect_unsent(5)
    answered = []
    phone.context.on("response", lambda response: answered.append(response.url))
    server.start()

    for tab in tabs[::2]:
        tab.expect_moves(5)
        tab.expect_light("green")
    assert logged_moves(Game.objects.get()) == WIN[:5]
    assert sum(url.endswith("/upload/") for url in answered) == 1


def test_a_game_begun_offline_is_on_the_front_page_after_the_browser_was_closed(server, phone):
    table = phone.visit("/deal/4/")
    server.stop()
    table.tap(*WIN[:5])
    phone.close()
    server.start()

    table = phone.open("/")

    table.expect_moves(5)
    table.expect_light("green")
    expect(table.stat("deal")).to_have_text("4")
    assert table.position() == Game.objects.get().position == after(5)


@pytest.mark.loads_pages_online
def test_the_front_page_opens_the_later_of_two_games_with_unsent_moves(server, phone):
    table = phone.visit("/deal/4/")
    table.tap(WIN[0])
    table.expect_moves(1)
    server.stop()
    table.tap(WIN[1])
    table.button("New deal").click()
    deal_by_number(table, "1")
    expect(table.stat("deal")).to_have_text("1")
    table.page.go_back()
    expect(table.stat("moves")).to_have_text("2")
    table.page.go_forward()
    expect(table.stat("moves")).to_have_text("0")
    table.tap("6S>a")
    table.page.evaluate(HOLD_UP_STORAGE)  # The answer must count, however soon the page closes.
    table.button("Abandon").click()
    table.expect_unsent(2)
    phone.close()
    server.start()

    table = phone.open("/")

    expect(table.stat("deal")).to_have_text("1")
    table.expect_moves(1)
    assert table.page.url == server.url + "/"
    assert table.page.get_by_text("another device").count() == 0


def test_forms_and_pages_that_cannot_reach_the_server_say_so(server, player, phone):
    solver, account = phone.visit("/solver/"), phone.open("/accounts/")
    typed = solver.page.get_by_role("textbox", name="Board")
    typed.fill("KS QH")
    with server.suspended():
        phone.open("/stats/").expect_text("No connection")
    server.stop()

    solver.button("Solve board").click()
    solver.expect_text("That needs a connection")
    expect(typed).to_have_value("KS QH")
    account.button("Sign out").click()
    account.expect_text("You have not been signed out")
    expect(phone.open("/help/").page.locator(".menu-links")).to_contain_text("Account")


def test_every_control_works_or_says_why_not(server, player, phone):
    change_preferences(player, left_handed=True, show_timer=False)
    table = phone.visit("/deal/4/")
    table.tap(*WIN[:2])
    table.expect_moves(2)
    server.stop()
    table.page.reload()
    table.expect_light("offline")
    expect(table.page.locator("html")).to_have_class(re.compile("left-handed"))
    expect(table.stat("time")).to_have_count(0)

    presses = [("Undo", 1), ("Undo", 0), ("Redo", 1), ("Restart", 0), ("Undo", 1), ("Restart", 0)]
    for name, moves in presses:
        table.button(name).click()
        expect(table.stat("moves")).to_have_text(str(moves))
        assert table.position() == after(moves)
    table.tap(WIN[0])
    assert 950 < int(table.stat("score").inner_text()) <= 1000 - 2 - 3 * 5
    table.button("Hint").click()
    table.expect_text("Hint needs a connection")

    table.button("Menu").click()
    switch = table.page.get_by_role("switch", name="Solve Light")
    switch.click()
    table.expect_text("The light was not switched")
    expect(switch).to_be_checked()
    table.button("Copy moves").click()
    table.expect_text("That needs a connection")

    for path, heading in [("/help/guide/", "guide"), ("/stats/", "No connection")]:
        page = phone.open(path).page
        expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(heading, re.I))
    phone.open("/daily/").expect_text("The daily deal needs a connection")

    server.start()
    table.expect_moves(1)
    game = Game.objects.get()
    kinds = ["move", "move", "undo", "undo", "redo", "restart", "undo", "restart", "move"]
    assert [event.kind for event in game.events.all()] == kinds
    assert (game.undos, game.hint_pressed, game.player.preferences.light) == (3, False, True)


@pytest.mark.loads_pages_online
def test_finish_wins_offline_and_the_full_summary_follows(server, phone):
    table = phone.visit("/help/")
    table.open_board(board("QS KS"), auto_play=False)
    table.expect_light("green")
    server.stop()

    table.tap("KS>a")
    table.expect_light("offline")
    table.button("Hint").click()
    table.expect_text("Press Finish to win")
    table.button("Finish").click()
    table.expect_win().get_by_role("button", name="Close").click()
    table.button("Summary").click()
    expect(table.expect_win()).to_contain_text("not yet sent")
    server.start()

    expect(table.expect_win().get_by_role("link", name="Review")).to_be_visible()
    assert Game.objects.get().is_won


@pytest.mark.loads_pages_online
def test_next_keeps_the_difficulty_offline(server, phone):
    table = phone.visit("/deal/?difficulty=easy")
    first = int(table.stat("deal").inner_text())
    *line, last = winning_line(first)
    table.open_after(first, line).expect_light("green")
    server.stop()
    table.tap(last)

    table.expect_win().get_by_role("button", name="Next").click()

    expect(table.stat("moves")).to_have_text("0")
    second = int(table.stat("deal").inner_text())
    assert (second != first, difficulty_of(second)) == (True, "easy")
    cookies = {each["name"]: each["value"] for each in table.page.context.cookies()}
    assert cookies["difficulty"] == f"easy-{first}.easy-{second}."


def test_a_deal_begun_and_won_offline_earns_stars_but_no_rank(server, player, phone):
    table = phone.visit("/deal/1/")
    table.tap("6S>a")
    table.expect_moves(1)
    server.stop()

    table.button("New deal").click()
    deal_by_number(table, "4x")
    table.expect_text("That is not a deal number")
    deal_by_number(table, " #4 ")
    expect(table.stat("deal")).to_have_text("4")
    table.page.reload()
    table.expect_text("Deal 1 is still in progress")
    table.tap(WIN[0])
    table.button("Abandon").click()
    table.tap(*WIN[1:])
    expect(table.expect_win()).to_contain_text("par is not known offline")
    table.expect_win().get_by_role("button", name="Next").click()

    table.button("Hard").click()
    expect(table.stat("moves")).to_have_text("0")
    drawn = int(table.stat("deal").inner_text())
    assert (difficulty_of(drawn), table.position()) == ("hard", deal(drawn))
    expect(table.stat("par")).to_have_text(re.compile(r"\d+"))
    table.tap(first_move(drawn))
    server.start()

    table.expect_moves(1)
    statuses = dict(Game.objects.values_list("deal_number", "status"))
    assert statuses == {1: "abandoned", 4: "won", drawn: "playing"}
    progress = Progress.objects.get()
    assert (progress.played, progress.won, progress.stars, progress.table_solved) == (3, 1, 3, 1)
    assert progress.best_seconds is None
    assert not Standing.objects.filter(board__startswith="deal:").exists()
    won = phone.open(f"/games/{Result.objects.get().game_id}/")
    expect(won.expect_win()).to_contain_text("begun offline")
