"""A long history and a long game, beside the first release: `python -m benchmarks.big_players`."""

import argparse
import json
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.big_players import timing
from benchmarks.versions import add_versions_argument, server_of, source_of
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import ROOT
from tests.support.server import Server
from tests.support.services import Postgres, Redis

WINNERS = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_versions_argument(parser)
    databases = ["sqlite", "postgres"]
    parser.add_argument("--databases", nargs="+", choices=databases, default=databases)
    parser.add_argument("--games", type=int, default=5_000)
    parser.add_argument("--actions", type=int, default=10_000)
    options = parser.parse_args()
    for database in options.databases:
        columns = [measure(each, database, options) for each in options.versions]
        print(f"\n| On {database} | {' | '.join(options.versions)} |")
        print("|---" * (len(columns) + 1) + "|")
        for row in dict.fromkeys(row for column in columns for row in column):
            print(f"| {row} | {' | '.join(each.get(row, '') for each in columns)} |", flush=True)


def measure(version: str, database: str, options: argparse.Namespace) -> dict[str, str]:
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        connect: Callable[[], Any] = partial(sqlite3.connect, folder / "freecell.sqlite3")
        variables = {}
        if database == "postgres":
            url = running.enter_context(Postgres(durable=True)).new_database()
            variables = {"DATABASE_URL": url, "REDIS_URL": running.enter_context(Redis()).url}
            connect = partial(psycopg.connect, url)
        server = server_of(version, folder, **variables)
        seats = fill(version, server, options)
        running.enter_context(server).wait_for_workers("light", "slow")

        def is_erased() -> bool:
            with closing(connect()) as connection:
                query = "SELECT 1 FROM games_result WHERE deal_number > 100 LIMIT 1"
                return connection.execute(query).fetchone() is None

        return (
            timing.sign_in(server.url)
            | timing.delete(server.url, seats["mover"], seats["winners"], is_erased)
            | timing.long_game(server.url, seats["long"], is_release=version == "release")
        )


def fill(version: str, server: Server, options: argparse.Namespace) -> dict[str, Any]:
    given = {
        "games": options.games,
        "actions": options.actions,
        "winners": WINNERS,
        "password": timing.PASSWORD,
        "line": [str(move) for move in DEAL_4_WIN],
        "long_games": str(ROOT / "tests/support/long_games.py"),
    }
    script = str(Path(__file__).with_name("filling.py"))
    code = f"import runpy; runpy.run_path({script!r}, {{'GIVEN': {given!r}}})"
    source = source_of(version)
    for command in (["migrate"], ["shell", "--command", code]):
        done = subprocess.run(
            [sys.executable, source / "manage.py", *command],
            cwd=source,
            env=server.environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


if __name__ == "__main__":
    main()
