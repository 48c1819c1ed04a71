"""Work that grows with a game or with a player's history: `python -m benchmarks.long_games`."""

import argparse
from statistics import median
from typing import Any

from benchmarks.probing import Version, copy_of, print_row, side_by_side
from tests.support.services import PgBouncer, Postgres


def export(postgres: Postgres, release: Version, today: Version, games: int) -> None:
    def measure(name: str, version: Version, database: str) -> None:
        found = version.run(database, "measuring.export")
        figures = (f"{found['seconds']:.1f} s", found["queries"], f"{found['bytes'] / 1e6:.0f} MB")
        print_row(name, *figures, f"{found['memory']:.0f} MB", found["digest"][:8])

    rows = postgres.new_database()
    release.run(rows, "filling.migrate")
    release.run(rows, "filling.play_wins", 1, False)
    packs = copy_of(postgres, rows)
    release.run(rows, "filling.multiply", games)
    print_row(f"Export of {games:,} games", "Time", "Queries", "Size", "Memory added", "Digest")
    measure("Release", release, rows)
    today.run(rows, "filling.migrate")
    measure("Today", today, rows)
    for step in (("filling.migrate",), ("measuring.pack_all",), ("filling.multiply", games)):
        today.run(packs, *step)
    measure("Today, packed", today, packs)
    with PgBouncer(packs) as pooler:
        measure("Today, packed, behind PgBouncer", today, pooler.url)


def turns(postgres: Postgres, release: Version, today: Version, work: str, actions: int) -> None:
    def measure(name: str, version: Version, database: str) -> None:
        arguments = [version is today] if work == "settle" else []
        _report(name, actions, version.run(database, f"measuring.{work}", *arguments))

    old = postgres.new_database()
    release.run(old, "filling.migrate")
    release.run(old, "filling.play_a_long_win", actions)
    rows = copy_of(postgres, old)
    today.run(rows, "filling.migrate")
    packs = copy_of(postgres, rows)
    measure("Release", release, old)
    measure("Today", today, rows)
    _report("Packing it", actions, today.run(packs, "measuring.pack_all"))
    measure("Today, packed", today, packs)


def _report(name: str, actions: int, found: dict[str, Any]) -> None:
    times = found["turns"]
    seconds = (f"{figure(times):.2f} s" for figure in (sum, median, max))
    print_row(f"{actions:,}", name, len(times), *seconds, f"{found['written'] / 1e6:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time today's code beside the first release's.")
    parser.add_argument("work", choices=["export", "settle", "review"])
    parser.add_argument("sizes", type=int, nargs="+", help="games to export, or a game's actions")
    arguments = parser.parse_args()
    with side_by_side() as sides:
        if arguments.work != "export":
            print_row("Actions", "Code", "Turns", "In all", "Median turn", "Longest", "Written")
        for size in arguments.sizes:
            if arguments.work == "export":
                export(*sides, size)
            else:
                turns(*sides, arguments.work, size)


main()
