"""Seeded games of random commands, held against their own logs."""

import random
from contextlib import suppress

import pytest

from games.engine import Move, legal_moves, play, replay
from games.engine.rules import wins
from games.light import finding_on
from games.models import Event
from games.play import Refused, change_preferences, start_game
from tests.support.playing import new_player, press, reloaded, settled_advice
from tests.support.positions import random_move

pytestmark = pytest.mark.django_db

ACTIONS = {"move": 24, "undo": 5, "redo": 3, "rewind": 3, "hint": 3, "restart": 1, "setting": 2}


def snapshot_from_log(game):
    line, undos, hints = [game.opening], 0, 0
    log = list(game.events.all())
    for event in Event.that_stand(log):
        if event.move:
            line.append(play(line[-1], Move.parse(event.move), auto_play=event.auto_play).position)
        del line[len(line) - event.taken_back :]
        undos += event.taken_back
        hints += event.kind == "hint_charged"
        assert event.kind in Event.LEAVE_THE_BOARD or event.step.position == line[-1]
    version = sum(event.kind not in ("hint", "hint_charged", "light") for event in log)
    return line[-1], len(line) - 1, undos, hints, version, log[-1].number


def act(chance, game, action):
    if action == "setting":
        name = chance.choice(["light", "auto_play"])
        change_preferences(game.player, **{name: not getattr(game.player.preferences, name)})
    elif action != "move":
        with suppress(Refused):
            press(game, action)
    elif moves := list(legal_moves(game.position)):
        press(game, "move", random_move(chance, game.position, moves))


@pytest.mark.parametrize("seed", range(5))
def test_the_snapshot_is_the_replay_of_the_log_and_every_kept_line_wins(seed, run_jobs):
    chance = random.Random(seed)
    game = start_game(new_player(), chance.randint(101, 32000))
    for action in chance.choices(list(ACTIONS), list(ACTIONS.values()), k=70):
        act(chance, reloaded(game), action)
        if chance.random() < 0.4:
            settled_advice(game, run_jobs)
    game = reloaded(game)
    assert snapshot_from_log(game) == (
        (game.position, game.moves, game.undos, game.hints, game.version, game.event_count)
    )
    with_lines = game.steps.exclude(line="")
    assert with_lines
    for step in with_lines:
        finding = finding_on(step, auto_play=step.line_auto_play)
        assert wins(step.position, finding.line, auto_play=finding.auto_play)


@pytest.mark.parametrize("seed", range(3))
def test_undo_restores_each_position_in_turn(seed):
    chance = random.Random(seed)
    game, line = start_game(new_player(), seed + 1), []
    while len(line) < 25 and (moves := list(legal_moves(game.position))):
        line.append(random_move(chance, game.position, moves))
        game = press(game, "move", line[-1])
    while line:
        line.pop()
        assert press(game, "undo").position == replay(game.opening, line, auto_play=True)
