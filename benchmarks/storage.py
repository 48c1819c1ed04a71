"""What a finished game costs to keep: `python -m benchmarks.storage`."""

from statistics import median

from benchmarks.probing import Version, copy_of, print_row, side_by_side

GAMES = 10
COPIES = 100


def main() -> None:
    with side_by_side() as (postgres, release, today):
        old, new = postgres.new_database(), postgres.new_database()
        for version, database in ((release, old), (today, new)):
            version.run(database, "filling.migrate")
            version.run(database, "filling.play_wins", GAMES, True)
            version.run(database, "measuring.review_all")
        _check_reviews(today, copy_of(postgres, old))

        print_row("Bytes", "Game", "Steps", "Events", "Pack", "Result", "Sum", "Review", "Sum")
        for name, version, database in (("Release", release, old), ("Today", today, new)):
            version.run(database, "filling.multiply", COPIES)
            _report(name, version, database)
            today.run(database, "filling.migrate")
            turns = today.run(database, "measuring.pack_all")["turns"]
            _report(f"{name}, packed", today, database)
        print(
            f"Packing: {GAMES * COPIES / sum(turns):.0f} games a second, in turns of "
            f"{median(turns):.2f} s (median) and {max(turns):.2f} s (longest)"
        )


def _check_reviews(today: Version, database: str) -> None:
    today.run(database, "filling.migrate")
    before = today.run(database, "measuring.digest_of_reviews")
    today.run(database, "measuring.pack_all")
    if today.run(database, "measuring.digest_of_reviews") != before:
        raise SystemExit("Packing changed the reviews that the release stored.")


def _report(name: str, version: Version, database: str) -> None:
    *parts, review = version.run(database, "measuring.bytes_per_game").values()
    sizes = (*parts, sum(parts), review, sum(parts) + review)
    print_row(name, *(f"{size:,.0f}" for size in sizes))


main()
