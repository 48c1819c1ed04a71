"""One game, played offline on a phone and meanwhile on a desktop."""

import pytest
from playwright.sync_api import expect

from games.engine import deal, replay
from games.models import Game, Progress, Result
from games.play import start_game
from tests.support.access import faults_by_day_and_night
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN

pytestmark = pytest.mark.loads_pages_online

WIN = list(DEAL_4_WIN)


@pytest.fixture
def part_ways(server, player, phone, desktop):
    """After some moves on both, play these on each. Returns the desktop's table."""

    def play(*, after, offline, online):
        if earlier := WIN[: after - 2]:
            make_moves(start_game(player, 4), earlier)
        table = phone.visit("/deal/4/")
        table.tap(*WIN[after - 2 : after])
        table.expect_moves(after)
        server.stop()
        table.tap(*offline)
        phone.close()
        server.start()
        table = desktop.open("/")
        table.tap(*online)
        table.expect_moves(after + len(online))
        return table

    return play


def totals():
    progress = Progress.objects.get()
    return progress.played, progress.won, progress.abandoned


def statuses():
    return sorted(Game.objects.values_list("status", "moves"))


@pytest.mark.parametrize(("keep", "kept", "other"), [("offline", 6, 3), ("other", 3, 6)])
def test_without_a_win_the_player_sees_both_and_chooses(
    part_ways, phone, axe_source, keep, kept, other
):
    on_desktop = part_ways(after=2, offline=WIN[2:6], online=["7H>a"])

    table = phone.open("/")
    table.expect_text("Which game shall we keep?")
    boards = [each.get_attribute("data-position") for each in table.page.locator(".board").all()]
    assert boards == [str(replay(deal(4), WIN[:6], auto_play=True)), str(on_desktop.position())]
    assert faults_by_day_and_night(table.page, axe_source) == []
    table.button(f"Keep the {keep} game").click()

    table.expect_moves(kept)
    assert statuses() == [("playing", kept), ("set_aside", other)]
    assert totals() == (1, 0, 0)
    table.button("Undo").click()
    table.expect_moves(kept - 1)
    on_desktop.page.evaluate("dispatchEvent(new Event('focus'))")
    on_desktop.expect_moves(kept - 1)
    assert on_desktop.position() == table.position()


def test_a_win_made_offline_counts_without_a_question(part_ways, phone):
    on_desktop = part_ways(after=34, offline=WIN[34:], online=["7D>d"])

    expect(phone.open("/").expect_win().get_by_role("link", name="Review")).to_be_visible()

    assert statuses() == [("set_aside", 35), ("won", 37)]
    assert totals() == (1, 1, 0)
    on_desktop.page.evaluate("dispatchEvent(new Event('focus'))")
    on_desktop.expect_win()


@pytest.mark.parametrize("offline", [["7D>d"], WIN[34:]], ids=["unwon", "won too"])
def test_a_win_made_elsewhere_counts_once_and_the_offline_moves_are_kept(part_ways, phone, offline):
    part_ways(after=34, offline=offline, online=WIN[34:]).expect_win()

    phone.open("/").expect_text("already been won on another device")

    assert statuses() == [("set_aside", 34 + len(offline)), ("won", 37)]
    assert totals() == (1, 1, 0)
    assert Result.objects.count() == 1
