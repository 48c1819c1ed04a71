"""Running the scripts in `probes/` on today's code and on the first release's, on one Postgres."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import psycopg

from benchmarks.versions import source_of
from tests.support.processes import ROOT
from tests.support.server import clean_environment
from tests.support.services import Postgres

PROBES = Path(__file__).parent / "probes"
SECONDS_ALLOWED = 900


@dataclass(frozen=True)
class Version:
    code: Path
    data: Path

    def run(self, database: str, probe: str, *arguments: object) -> Any:
        """What `module.function` returns, in a process of its own."""
        environment = clean_environment(
            PYTHONPATH=self.code, DATABASE_URL=database, FREECELL_DATA_DIR=self.data
        )
        done = subprocess.run(
            [sys.executable, PROBES / "run.py", probe, json.dumps(arguments)],
            env=environment,
            stdout=subprocess.PIPE,
            check=True,
            timeout=SECONDS_ALLOWED,
        )
        return json.loads(done.stdout)


@contextmanager
def side_by_side() -> Iterator[tuple[Postgres, Version, Version]]:
    """The database server, the release and today's code."""
    with Postgres() as postgres, tempfile.TemporaryDirectory() as name:
        data = Path(name) / "data"
        yield postgres, Version(source_of("release"), data), Version(ROOT, data)


def copy_of(postgres: Postgres, database: str) -> str:
    name = f"copy_{uuid4().hex}"
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {database.rpartition('/')[2]}")
    return postgres.url(name)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
