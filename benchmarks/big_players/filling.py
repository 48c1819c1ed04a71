"""Fills a database. It runs in `manage.py shell` of each version, and so on that version's models.

`GIVEN` comes from the caller, and the last line printed is the answer.
"""

import json
import runpy
from copy import copy
from datetime import timedelta
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import Max
from django.test import Client

from accounts.models import Player, User
from games.engine.moves import Move
from games.models import Event, Game, Progress, Result, Step
from games.play import Action, Command, apply_command, start_game
from leaderboards.bulk import rebuild_leaderboards

try:
    from games.totals import recount_results
except ImportError:
    from games.progress.totals import recount_results  # the first release

GIVEN = globals()["GIVEN"]
LONG_GAMES = runpy.run_path(GIVEN["long_games"])


def member(name: str, password: str | None = None) -> Player:
    user = User.objects.create_user(f"{name}@example.com", password)
    return Player.objects.create(user=user, display_name=name, name_key=name)


def play(player: Player, moves: list[str]) -> Game:
    game = start_game(player, 4)
    for move in moves:
        command = Command(Action.MOVE, uuid4().hex, game.version, Move.parse(move))
        game = apply_command(player, game.id, command)
    return game


def seat_at(game: Game) -> dict[str, object]:
    client = Client()
    client.force_login(game.player.user)
    session = client.cookies["sessionid"].value
    return {"session": session, "game": str(game.id), "version": game.version}


def multiply(won: Game, count: int) -> None:
    """Copies of a win, with its steps and log, each as if on a deal of its own."""
    Result.objects.filter(game=won).update(awaits_solver=False)
    result, step_ids = Result.objects.get(game=won), Step.objects.aggregate(Max("id"))["id__max"]
    for number in range(1, count):
        game, twin = copy(won), copy(result)
        game.id, game.created_at = uuid4(), won.created_at - timedelta(hours=number)
        game.deal_number = twin.deal_number = 100 + number
        game.save(force_insert=True)
        twin.pk, twin.game = None, game
        twin.save(force_insert=True)
        copy_rows(Step, won, game, ("id", "parent_id"), number * step_ids)
        copy_rows(Event, won, game, ("step_id",), number * step_ids)
    LONG_GAMES["catch_up_ids"](Step)
    progress = Progress.objects.get(player=won.player)
    progress.played = progress.won = count
    recount_results(progress)
    progress.save()


def copy_rows(model: type, source: Game, target: Game, shifted: tuple[str, ...], by: int) -> None:
    columns = [each.column for each in model._meta.fields if each.column != "id" or "id" in shifted]
    changed = {"game_id": "%s"} | {name: f"{name} + {by}" for name in shifted}
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
    table, ids = model._meta.db_table, [target.id.hex, source.id.hex]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE game_id = %s", ids
        )


with transaction.atomic():
    line = GIVEN["line"]
    multiply(play(member("big", GIVEN["password"]), line), GIVEN["games"])
    long_game = LONG_GAMES["wander"](play(member("long"), ["6H>a"]), GIVEN["actions"] - 2)
    seats = {
        "long": seat_at(long_game),
        "mover": seat_at(play(member("mover"), ["6H>a"])),
        "winners": [seat_at(play(member(f"w{n}"), line[:-1])) for n in range(GIVEN["winners"])],
    }
    rebuild_leaderboards()
with connection.cursor() as cursor:
    cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint")
print(json.dumps(seats))
