import argparse
import os

import django
from django.core.management import call_command


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold the light's counts to the best effort's.")
    parser.add_argument("--games", type=int, default=12, help="a third as many without auto-play")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    arguments = parser.parse_args()
    # A throwaway SQLite file, and jobs that wait until they are run by hand.
    os.environ.pop("TEST_DATABASE", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    from benchmarks.counts.watching import report  # Needs Django's models.

    report(range(arguments.seed, arguments.seed + arguments.games))


main()
