"""Undo, Redo, Rewind and Restart, in a game of which the device has only a stretch."""

import pytest

from games.models import Game
from games.play import Action, Command, apply_command, start_game
from games.table.snapshots import line_of
from tests.support.long_games import wander
from tests.support.playing import make_moves
from tests.support.positions import DEAL_1_LOSS

PRESS = """([command, times]) => {
  while (times--) document.querySelector(`[data-command=${command}]`).click();
}"""


def open_at(table, game, depth):
    if count := game.moves - depth:
        rewind = Command(Action.REWIND, "rewind", game.version, rewind_moves=count)
        apply_command(game.player, game.id, rewind)
    table.page.goto(f"{table.url}/games/{game.id}/")
    table.expect_moves(depth)
    return line_of(game)


def expect_board(table, line, depth):
    table.expect_moves(depth)
    assert str(table.position()) == line[depth] == Game.objects.get().board


@pytest.fixture
def game(table):
    return wander(make_moves(start_game(table.player(light=False), 4), "6H>a"), 600)


def test_undo_goes_beyond_the_stretch_and_restart_is_taken_back(table, game):
    line = open_at(table, game, 300)
    # All in one go, so that no more boards can come meanwhile. The last press has to wait.
    table.page.evaluate(PRESS, ["undo", 126])
    expect_board(table, line, 174)

    table.button("Restart").click()
    expect_board(table, line, 0)
    table.page.reload()
    table.button("Undo").click()
    expect_board(table, line, 174)
    table.page.evaluate(PRESS, ["redo", 126])
    expect_board(table, line, 300)


def test_offline_the_table_says_where_its_copy_ends(table, game):
    line = open_at(table, game, 300)
    table.page.context.set_offline(True)
    table.page.evaluate(PRESS, ["undo", 126])
    table.expect_text("Going further needs a connection")
    table.expect_unsent(125)
    assert str(table.position()) == line[175]

    table.page.context.set_offline(False)
    table.expect_moves(175)
    table.button("Undo").click()
    expect_board(table, line, 174)


def test_rewind_goes_back_beyond_the_stretch(table):
    lost = make_moves(start_game(table.player(), 1), [*DEAL_1_LOSS, "TC>7"])
    line = open_at(table, wander(lost, 300), 307)
    table.button("Rewind 302 moves").click()
    expect_board(table, line, 5)
    table.expect_light("green")
