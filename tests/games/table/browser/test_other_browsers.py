"""A short game in Firefox and in WebKit. Every other browser test runs in Chromium."""

import pytest

from games.engine import Move, deal, legal_moves, replay
from games.models import Game
from tests.support.other_browsers import SeleniumTable, firefox, webkit
from tests.support.playing import logged_moves
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until

LOAD_A_MISSING_MODULE = """document.head.append(
  Object.assign(document.createElement("script"), { type: "module", src: "/static/missing.js" }))"""


@pytest.fixture(params=[firefox, webkit])
def table(request, site, tmp_path):
    with request.param(tmp_path) as driver:
        driver.set_window_size(500, 800)
        yield SeleniumTable(driver, site)
        # Shown if the test fails. Of a browser that has died, the driver says only that it is gone.
        print((tmp_path / "log").read_text(errors="replace"))


def test_a_game_is_won_with_a_drag_a_hint_a_dialog_and_a_reload(table):
    table.open_after(4, DEAL_4_WIN[:33])
    table.find('[data-light="green"]')

    table.drag(DEAL_4_WIN[33])
    table.expect_moves(34)

    table.press("Hint")
    hint = table.find("[data-hint-card]")
    card, place = (hint.get_attribute(f"data-hint-{part}") for part in ("card", "to"))
    position = replay(deal(4), DEAL_4_WIN[:34], auto_play=True)
    assert Move.parse(f"{card}>{place}") in legal_moves(position)

    table.press("New deal")
    table.press("Close", within="dialog[open]")
    table.wait_for(lambda: not table.shown("dialog[open]"), "the dialog to close")

    table.reload()
    table.expect_moves(34)
    table.find(f'[data-hint-card="{card}"]')

    # WebKit freezes a page that is left, and that must not keep the next from the device's storage.
    table.go("/help/")
    table.go("/")

    for move in DEAL_4_WIN[34:]:
        table.tap(move)
    table.find("[data-won]")
    table.expect_moves(37)
    game = Game.objects.get()
    assert (game.is_won, game.hints, logged_moves(game)) == (True, 1, list(DEAL_4_WIN))
    assert table.errors() == []

    # No errors means something only if the page was listening for them.
    table.driver.execute_script(LOAD_A_MISSING_MODULE)
    assert "missing.js" in wait_until(table.errors, "the error to be noted")[0]
