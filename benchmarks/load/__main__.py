"""Plays real games through the production stack on this machine: `python -m benchmarks.load`."""

import argparse

from benchmarks.load import comparison
from benchmarks.load.company import seat_company
from benchmarks.load.cost import print_costs, print_costs_without_redis
from benchmarks.load.scripts import script_for
from benchmarks.load.stages import HEADING, Outcome, middle_and_95th, running

COMPANY_REQUESTS = ("daily win", "rank", "daily board", "score", "league", "rivals")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("players", type=int, nargs="*", default=[150], help="one stage for each")
    parser.add_argument("--seconds", type=int, default=30, help="measured in each stage")
    parser.add_argument("--no-costs", action="store_true", help="skip the cost of a single move")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--mixed", action="store_true", help="with members, a daily, a league and races")
    instead("--limits", action="store_true", help="find today's and the release's, and go beyond")
    instead("--overload", action="store_true", help="half as many players again, and then fewer")
    instead("--rows", action="store_true", help="measure what core/db/rows.py saves")
    instead("--against", metavar="CHECKOUT", help="compare the cost of a move with that version's")
    arguments = parser.parse_args()
    seconds = arguments.seconds

    print(HEADING)
    with running() as site:
        if arguments.limits:
            with running("Release") as release:
                comparison.compare_costs(release, site, seconds)
                limits = comparison.find_limits([release, site], seconds)
                print(f"\nThe release holds {limits[0]} players, and today's {limits[1]}.\n")
                for each, held in zip((release, site), limits, strict=True):
                    comparison.overload(each, held, seconds)
        elif arguments.overload:
            for players in arguments.players:
                comparison.overload(site, players, seconds)
        elif arguments.rows:
            with running("Plain ORM", "benchmarks.load.plain_orm") as plain:
                comparison.compare_costs(plain, site, seconds)
        elif arguments.against:
            with running("Other", checkout=arguments.against) as other:
                for pair in [(other, site), (site, other)] * 2:  # neither always goes second
                    comparison.compare_costs(*pair, seconds)
        elif arguments.mixed:
            for players in arguments.players:
                print_company(site.run(players, seconds, parts=seat_company(site.stack, players)))
        else:
            for players in arguments.players:
                site.run(players, seconds)
            if not arguments.no_costs:
                print()
                print_costs(site.stack, [script_for(next(site.seeds)) for _ in range(3)])
                print()
                print_costs_without_redis(site.stack)


def print_company(outcome: Outcome) -> None:
    print("\n| Request | Made | Median | 95% |\n|---|---|---|---|")
    for name in COMPANY_REQUESTS:
        times = outcome.times(name)
        print("| {} | {} | {:.0f} | {:.0f} |".format(name, len(times), *middle_and_95th(times)))
    print(f"\nPolls turned away: {outcome.report['turned_away']}.\n")


if __name__ == "__main__":
    main()
