"""Taking a restart back."""

import json
import random

import pytest

from games.engine import legal_moves
from games.models import Game, Result
from games.play import Refused, start_game
from games.table.snapshots import line_of, snapshot_of
from tests.support.playing import make_moves, press, reloaded
from tests.support.positions import DEAL_4_WIN as WIN
from tests.support.positions import random_move
from tests.support.uploading import actions


def facts(game):
    game = reloaded(game)
    return game.board, game.moves, game.redoable, game.undos, line_of(game)


@pytest.mark.parametrize("seed", range(3))
def test_undo_after_a_restart_leaves_the_game_as_it_was(player, seed):
    chance = random.Random(seed)
    game = start_game(player, 100 + seed)
    for _ in range(25):
        moves = list(legal_moves(game.position))
        choices = ["move"] * 5 * bool(moves) + ["undo", "undo", "restart"] * bool(game.moves)
        action = chance.choice(choices + ["redo"] * bool(game.redoable))
        game = press(game, action, random_move(chance, game.position, moves) if moves else None)
        if game.moves or game.redoable:
            before = facts(game)
            restarted = press(game, "restart")
            assert snapshot_of(restarted)["beforeRestart"] == {
                "line": before[-1],
                "moves": game.moves,
            }
            assert facts(press(game, "undo")) == before


def test_a_restart_taken_back_costs_no_star_even_offline(uploader, game):
    uploader.upload(game, actions("restart", "undo", "restart", "undo", *WIN[2:]))

    result = Result.objects.get()
    assert (result.undos, result.stars, result.moves) == (0, 3, len(WIN))


def test_the_next_move_makes_a_restart_final_but_a_hint_does_not(game):
    press(press(game, "restart"), "hint")
    assert press(game, "undo").moves == 2

    game = press(make_moves(press(game, "restart"), "8S>a"), "undo")

    assert snapshot_of(game)["beforeRestart"] is None
    with pytest.raises(Refused, match="no move to undo"):
        press(game, "undo")
    assert reloaded(game).undos == 3


def test_a_restart_taken_back_does_not_refund_another_devices_undos(uploader, game):
    press(press(make_moves(game, "7H>a"), "undo"), "undo")
    uploader.upload(game, actions(WIN[2], "restart"))
    branch = Game.objects.get(origin=game.id)
    uploader.client.post("/games/choose/", {"offline": branch.id, "game": branch.id})

    assert press(branch, "undo").undos == 2


def test_the_export_leaves_out_a_restart_that_was_taken_back(uploader, game):
    for action in ("restart", "hint", "undo", "undo", "restart"):
        press(game, action)

    export = json.loads(uploader.client.get("/accounts/export/").getvalue())

    [log] = [each["log"] for each in export["games"]]
    assert [each["kind"] for each in log] == ["move", "move", "hint", "undo", "restart"]
    assert sum(each["taken_back"] for each in log) == reloaded(game).undos == 2
