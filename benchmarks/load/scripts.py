"""The games that the benchmarks play: seeded, legal, and about as careless as a person's."""

import random

from games.engine import Position, deal, legal_moves, play
from games.engine.moves import Move
from games.engine.solver import solve
from games.engine.verdicts import Verdict

# A deal, and its commands: each a move, or "undo".
Script = tuple[int, list[str]]

STRAY_CHANCE = 0.4
MOST_STRAYS = 30
FIRST_DEAL = 101


def script_for(seed: int, *, auto_play: bool = True) -> Script:
    """A won game. Moves are often made at random, and undone if they lose."""
    chance = random.Random(seed)
    number = FIRST_DEAL + seed
    position, commands, strays = deal(number), [], 0
    line = solve(position, auto_play=auto_play).line
    while not position.is_won:
        if strays < MOST_STRAYS and chance.random() < STRAY_CHANCE:
            strays += 1
            move = _stray(chance, position)
            after = play(position, move, auto_play=auto_play).position
            solution = solve(after, auto_play=auto_play)
            commands.append(str(move))
            if solution.verdict is Verdict.WINNABLE and solution.auto_play == auto_play:
                position, line = after, solution.line
            else:
                commands.append("undo")
        else:
            commands.append(str(line[0]))
            position, line = play(position, line[0], auto_play=auto_play).position, line[1:]
    return number, commands


def _stray(chance: random.Random, position: Position) -> Move:
    moves = list(legal_moves(position))
    return chance.choices(moves, [1 if move.place in "abcd" else 6 for move in moves])[0]
