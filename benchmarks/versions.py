"""The versions of the site that a benchmark compares, and their servers."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from platformdirs import user_cache_path

from tests.support.processes import ROOT
from tests.support.release import FIRST_RELEASE, unpack_release
from tests.support.server import Server

# Kept between runs, because it must compile its solver.
RELEASE = user_cache_path("freecell", appauthor=False) / FIRST_RELEASE


def add_versions_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--versions", nargs="+", default=["release", "today"], help="those two, or any checkout"
    )


def source_of(version: str) -> Path:
    if version == "release":
        return RELEASE if RELEASE.exists() else unpack_release(RELEASE)
    return ROOT if version == "today" else Path(version).resolve()


def server_of(version: str, folder: Path, **variables: object) -> Server:
    command = (sys.executable, source_of(version) / "manage.py", "serve")
    return Server(folder, command=command, **variables)
