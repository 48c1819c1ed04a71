"""Putting games into the database: by playing them, and by copying those."""

import random
import sys
from collections.abc import Iterator
from datetime import timedelta
from itertools import count, islice
from typing import Any
from uuid import uuid4

import time_machine
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from games.engine import deal, legal_moves, play
from games.engine.moves import Line, Move
from games.models import Game
from games.play import Action, Command, apply_command, start_game
from tests.support import held_jobs
from tests.support.playing import new_player, settled_advice
from tests.support.positions import DEAL_4_WIN

MOVES = 49
LONGEST_DETOUR = 5
STEP_IDS_PER_COPY = 100_000


def migrate() -> None:
    call_command("migrate", verbosity=0)


def jobs() -> Any:
    return sys.modules[held_jobs.Backend.__module__].current_backend()


def play_wins(games: int, with_the_light: bool) -> None:
    """Wins of 49 moves, each by a guest who takes 1 to 6 seconds over a move."""
    chance = random.Random(1)
    with time_machine.travel(timezone.now() - timedelta(days=30)) as clock:
        for number, line in islice(_lines(), games):
            game = start_game(new_player(light=with_the_light), number)
            for move in line:
                settled_advice(game, jobs().run)
                clock.shift(chance.uniform(1, 6))
                game = _apply(game, Action.MOVE, move)
            jobs().run()


def play_a_long_win(actions: int) -> None:
    """Deal 4, with random detours that are undone, and too fast for the light to answer."""
    chance, game = random.Random(1), start_game(new_player(), 4)
    spare = actions - len(DEAL_4_WIN)
    for done, move in enumerate(DEAL_4_WIN, start=1):
        with transaction.atomic():
            while (room := done + spare * done // len(DEAL_4_WIN) - game.event_count - 1) > 1:
                game = _detour(game, min(chance.randint(1, LONGEST_DETOUR), room // 2), chance)
            game = _apply(game, Action.MOVE, move)


def multiply(copies: int) -> None:
    """Make that many of each game, with all that hangs from it, under new ids."""
    game_id = "md5({}::text || copy)::uuid".format

    def step_id(name: str) -> str:
        return f"{name} + copy * {STEP_IDS_PER_COPY}"

    tables = {
        "games_game": {"id": game_id("id"), "created_at": "created_at - copy * interval '1 hour'"},
        "games_step": {"id": step_id("id"), "parent_id": step_id("parent_id")},
        "games_event": {"step_id": step_id("step_id"), "request_id": "gen_random_uuid()"},
        "games_result": {},
        "games_review": {},
        "games_pack": {},
    }
    with transaction.atomic(), connection.cursor() as cursor:
        for table in tables.keys() & connection.introspection.table_names():
            values = {"game_id": game_id("game_id")} | tables[table]
            columns = connection.introspection.get_table_description(cursor, table)
            names = [each.name for each in columns if each.name != "id" or "id" in values]
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(names)})"
                f" SELECT {', '.join(values.get(name, name) for name in names)}"
                f" FROM generate_series(1, {copies - 1}) copy, {table} ORDER BY copy"
            )
    connection.cursor().execute("VACUUM ANALYZE")


def _lines() -> Iterator[tuple[int, Line]]:
    from games.engine import solver

    lines = ((number, solver.solve(deal(number)).line) for number in count(101))
    return ((number, line) for number, line in lines if len(line) == MOVES)


def _detour(game: Game, length: int, chance: random.Random) -> Game:
    start = game.moves
    for _ in range(length):
        moves = list(legal_moves(game.position))
        chance.shuffle(moves)
        onward = (m for m in moves if not play(game.position, m, auto_play=True).position.is_won)
        if move := next(onward, None):
            game = _apply(game, Action.MOVE, move)
    while game.moves > start:
        game = _apply(game, Action.UNDO)
    return game


def _apply(game: Game, action: Action, move: Move | None = None) -> Game:
    return apply_command(game.player, game.id, Command(action, str(uuid4()), game.version, move))
