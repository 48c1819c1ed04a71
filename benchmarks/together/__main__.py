import argparse
import os
import tempfile

import django

from tests.support.services import Postgres


def main() -> None:
    parser = argparse.ArgumentParser(description="Time leagues and pairing, or simulate ratings.")
    parser.add_argument("what", choices=["times", "ratings"])
    parser.add_argument("--luck", type=float, default=0.25, help="the spread of one player's times")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            DATABASE_URL=postgres.url(),
            FREECELL_DATA_DIR=folder,
        )
        django.setup()
        from benchmarks.together import measuring  # Needs Django's models.

        measuring.prepare()
        if arguments.what == "times":
            measuring.times()
        else:
            measuring.ratings(arguments.luck, arguments.seed)


main()
