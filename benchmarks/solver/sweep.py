"""Solve a long range of deals, and hold the outcome to what is published.

    python -m benchmarks.solver.sweep                     # deals 1 to 1,000,000
    python -m benchmarks.solver.sweep 1-32000 --cells 3   # Michael Keller's counts
    python -m benchmarks.solver.sweep --listed FILE       # deals lost without take-backs

With fewer than four cells there are never take-backs, as the published counts assume.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from games.engine import solver
from games.engine.deals import LAST_DEAL, UNWINNABLE_DEALS, shuffled
from games.engine.verdicts import Verdict
from games.management.solving.sources import read_deals

# Of deals 1 to 32,000, how many cannot be won with so many cells (Michael Keller's FreeCell FAQ).
PUBLISHED_RANGE = range(1, 32_001)
PUBLISHED_LOSSES = {3: 199, 2: 6_619, 1: 25_711, 0: 31_931}
_MOST_LISTED = 20


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("deals", nargs="?", default=f"1-{LAST_DEAL}", metavar="FIRST-LAST")
    parser.add_argument("--cells", type=int, choices=range(5), default=4)
    parser.add_argument("--no-take-backs", action="store_true")
    parser.add_argument("--listed", type=Path, metavar="FILE", help="deal numbers below 2^31")
    options = parser.parse_args()
    try:
        listed = options.listed and list(map(int, options.listed.read_text().split()))
        numbers = listed or read_deals(options.deals)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    take_backs = options.cells == 4 and not options.no_take_backs
    outcome = _sweep(numbers, options.cells, take_backs)
    for verdict in Verdict:
        found = outcome[verdict]
        print(f"{verdict}: {len(found):,}", *(found if len(found) <= _MOST_LISTED else ()))
    if listed:
        agrees = None if take_backs else not outcome[Verdict.WINNABLE]
    else:
        agrees = _agrees(outcome, numbers, options.cells)
    if agrees is not None:
        print("This is what is published." if agrees else "This is NOT what is published.")
    sys.exit(agrees is False)


def _sweep(numbers: Sequence[int], cells: int, take_backs: bool) -> dict[Verdict, list[int]]:
    solver.warm_up()
    outcome = defaultdict(list)
    seconds, slowest = 0.0, (0.0, 0)
    for number in tqdm(numbers, unit=" deals", disable=None):
        solution = solver.solve(shuffled(number), cells=cells, take_backs=take_backs, deep=True)
        outcome[solution.verdict].append(number)
        seconds += solution.seconds
        slowest = max(slowest, (solution.seconds, number))
    print(f"Search took {seconds:.1f} s. The slowest was deal {slowest[1]}, at {slowest[0]:.3f} s.")
    return outcome


def _agrees(outcome: dict[Verdict, list[int]], numbers: range, cells: int) -> bool | None:
    """`None` if nothing is published for these deals and cells."""
    lost, is_settled = outcome[Verdict.LOST], not outcome[Verdict.UNKNOWN]
    if cells == 4:
        return is_settled and lost == sorted(
            number for number in UNWINNABLE_DEALS if number in numbers
        )
    if numbers == PUBLISHED_RANGE:
        return is_settled and len(lost) == PUBLISHED_LOSSES[cells]
    return None


if __name__ == "__main__":
    main()
