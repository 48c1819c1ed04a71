"""A browser that cannot keep anything, and one that is closed before it has."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.support.playing import logged_moves
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until

WIN = list(DEAL_4_WIN)
# As a browser does that is set to block site data.
FORBID_STORAGE = """
for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""

NEVER_WRITE = """() => {
  IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) });
}"""


def forbid(table):
    table.page.add_init_script(FORBID_STORAGE)


def fill(table):
    browser = table.page.context.new_cdp_session(table.page)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": table.url, "quotaSize": 1})


@pytest.mark.parametrize("spoil", [forbid, fill])
def test_without_storage_online_play_works_and_the_player_is_told(table, spoil):
    spoil(table)
    table.open(4).tap(*WIN[:3])
    table.expect_moves(3)
    table.expect_light("green")
    expect(table.page.locator("#no-storage")).to_contain_text("offline cannot be kept")
    expect(table.page.locator("#no-storage")).to_be_visible()

    table.page.context.set_offline(True)
    table.tap(*WIN[3:5])
    expect(table.page.locator("#connection")).to_contain_text("leave this page open")
    table.page.context.set_offline(False)

    table.expect_moves(5)
    assert logged_moves(Game.objects.get()) == WIN[:5]


def test_a_move_outlives_a_page_that_goes_before_it_is_written(table):
    table.open(4).tap(WIN[0])
    table.expect_moves(1)
    table.page.evaluate(NEVER_WRITE)

    table.tap(*WIN[1:3])
    wait_until(lambda: Game.objects.get().moves == 2, "the move that waits for no storage")
    table.page.reload()

    table.expect_moves(3)
    assert logged_moves(Game.objects.get()) == WIN[:3]
