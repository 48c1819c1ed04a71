"""Today's version beside the release's: the cost of a move, their limits, and what lies beyond."""

from benchmarks.load.stages import SERVICES, Outcome, Site, holds

EVERYDAY_PLAYERS = 150
MOST_PLAYERS = 630
PRECISION = 15  # players
OVERLOAD, AFTERWARDS = 1.5, 0.75  # times the load that is held
SECONDS_AFTERWARDS = 20
WINDOW_SECONDS = 3  # in which each player moves once


def compare_costs(first: Site, second: Site, seconds: int) -> None:
    before, after = (site.run(EVERYDAY_PLAYERS, seconds) for site in (first, second))
    share = after.cost(*SERVICES) / before.cost(*SERVICES)
    print(f"\n{second.version}: {share:.2f} of the processor time of {first.version}.\n")


def find_limits(sites: list[Site], seconds: int) -> list[int]:
    """By bisection. The sites take turns, so that a change in the machine's speed meets both."""
    ranges = [[EVERYDAY_PLAYERS, MOST_PLAYERS] for _ in sites]
    while ranges[0][1] - ranges[0][0] > PRECISION:
        for site, held_and_not in zip(sites, ranges, strict=True):
            players = sum(held_and_not) // 2
            held_and_not[not site.run(players, seconds).is_held] = players
    return [held for held, _ in ranges]


def overload(site: Site, held: int, seconds: int) -> None:
    players, staying = round(held * OVERLOAD), round(held * AFTERWARDS)
    outcome = site.run(players, seconds, staying=staying, seconds_after=SECONDS_AFTERWARDS)
    if "afterwards" not in outcome.report:  # The release's players cannot leave.
        return
    stored = {
        request_id for (request_id,) in site.stack.query("SELECT request_id FROM games_event")
    }
    acknowledged, recovery = outcome.report["acknowledged"], _seconds_to_recover(outcome)
    polls = len(outcome.times("light"))
    print(
        f"\nPolls turned away: {outcome.report['turned_away']:,} of {polls:,}."
        f" Moves lost: {len(set(acknowledged) - stored)} of {len(acknowledged):,}."
        f" With {staying} players left, the load was held again"
        f" {'never' if recovery is None else f'from {recovery} s on'}.\n"
    )


def _seconds_to_recover(outcome: Outcome) -> int | None:
    """The first second from which both the next round of moves, and all the rest, are held."""
    turns = outcome.report["afterwards"]

    def is_held(start: float, end: float) -> bool:
        times = [(move, verdict) for at, move, verdict in turns if start <= at < end]
        return holds(*zip(*times, strict=True)) if len(times) > 1 else False

    starts = range(SECONDS_AFTERWARDS - WINDOW_SECONDS)
    return next(
        (
            at
            for at in starts
            if is_held(at, at + WINDOW_SECONDS) and is_held(at, SECONDS_AFTERWARDS)
        ),
        None,
    )
