"""One stage of load on a production stack, and what it measured."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load.scripts import script_for
from benchmarks.processor import processor_seconds, wait_until_idle
from benchmarks.versions import source_of
from tests.support.stack import Stack

SPARE_GAMES = 0.15  # for players who win and deal again
# A load is held if 95 in 100 moves, and verdicts, come within these.
MOVE_MS, VERDICT_MS = 100, 400
DAILIES = "SELECT deal_number FROM games_dailydeal"
SERVICES = ("web", "light", "slow", "postgres", "redis")
COLUMNS = [
    *("Version", "Players", "Requests/s", "Errors", "Move: median", "95%", "Verdict: median"),
    *("95%", "Counted", "Held", "Processor ms a move", "Web", "Light", "Slow", "Postgres"),
    *("Redis", "Locust"),
]
HEADING = f"Times in ms.\n\n| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}"

_script_for = cache(script_for)  # each version plays the same games


@dataclass(frozen=True)
class Outcome:
    """`report` is what benchmarks/load/players.py wrote. `used` is processor seconds."""

    version: str
    players: int
    seconds: int
    report: dict[str, Any]
    used: dict[str, float]

    def times(self, name: str) -> list[float]:
        return list(self.report["milliseconds"].get(name, []))

    def cost(self, *services: str) -> float:
        """Processor milliseconds for each move."""
        return 1000 * sum(self.used[name] for name in services) / len(self.times("move"))

    @property
    def is_held(self) -> bool:
        return not self.report["errors"] and holds(self.times("move"), self.times("verdict"))

    @property
    def counted(self) -> float | None:
        """The share of green lights whose count came before the next move. The release has none."""
        greens = self.report.get("greens")
        return greens and sum(greens) / len(greens)

    def row(self) -> str:
        requests = self.report.get("requests") or sum(
            len(self.times(name)) for name in ("move", "light", "clock", "page")
        )
        cells = [
            *(self.version, self.players, round(requests / self.seconds)),
            len(self.report["errors"]),
            *(
                f"{ms:.0f}"
                for name in ("move", "verdict")
                for ms in middle_and_95th(self.times(name))
            ),
            f"{self.counted:.0%}" if self.counted else "",
            "Yes" if self.is_held else "No",
            f"{self.cost(*SERVICES):.1f}",
            *(f"{self.cost(name):.1f}" for name in self.used),
        ]
        return f"| {' | '.join(map(str, cells))} |"


class Site:
    """One version's stack. Its own Locust players are used, as they ask as its own page does."""

    def __init__(self, version: str, stack: Stack) -> None:
        self.version, self.stack = version, stack
        self.seeds = count()  # every game is of another deal, so the cache is of little help
        self._services = {name: getattr(stack, name).popen.pid for name in SERVICES}

    def run(self, players: int, seconds: int, **more: object) -> Outcome:
        games = round(players * (1 + SPARE_GAMES))
        stage = {"port": self.stack.web.port, "players": players, "seconds": seconds, **more}
        # A daily's number leads to the daily's own page.
        dailies = {number for (number,) in self.stack.query(DAILIES)}
        scripts = (_script_for(seed) for seed in self.seeds)
        stage["scripts"] = list(islice((each for each in scripts if each[0] not in dailies), games))
        self.wait_until_idle()
        with subprocess.Popen(
            [sys.executable, "-m", "benchmarks.load.players"],
            cwd=self.stack.source,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as locust:
            assert locust.stdin
            assert locust.stdout
            json.dump(stage, locust.stdin)
            locust.stdin.close()
            pids = self._services | {"locust": locust.pid}
            if not locust.stdout.readline():
                sys.exit("The players could not be seated.")
            before = {name: processor_seconds(pid) for name, pid in pids.items()}
            time.sleep(seconds - 0.1)  # the release's Locust ends at once
            used = {name: processor_seconds(pid) - before[name] for name, pid in pids.items()}
            report = json.loads(locust.stdout.readline())
        for error in sorted(set(report["errors"])):
            print(error, file=sys.stderr)
        outcome = Outcome(self.version, players, seconds, report, used)
        print(outcome.row(), flush=True)
        self.wait_until_idle()
        return outcome

    def wait_until_idle(self) -> None:
        wait_until_idle(self._services.values())


@contextmanager
def running(
    version: str = "Today", settings: str = "benchmarks.load.settings", checkout: str = "today"
) -> Iterator[Site]:
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory()))
        source = source_of("release" if version == "Release" else checkout)
        stack = Stack(folder, durable=True, settings=settings, source=source)
        site = Site(version, cleanup.enter_context(stack))
        site.wait_until_idle()
        yield site


def holds(moves: Sequence[float], verdicts: Sequence[float]) -> bool:
    return middle_and_95th(moves)[1] <= MOVE_MS and middle_and_95th(verdicts)[1] <= VERDICT_MS


def middle_and_95th(times: Sequence[float]) -> tuple[float, float]:
    cuts = quantiles(times, n=100, method="inclusive")
    return cuts[49], cuts[94]
