"""The measurements. Each solver has the same positions, one at a time, in this one process."""

import csv
import json
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median

from benchmarks.solver.peer import EXACT_SEARCH, USUAL_PRESET, Answer, Peer
from benchmarks.solver.samples import mid_game_positions
from benchmarks.solver.table import Row, time_row
from games.engine import Position, deal
from games.engine.catalogue import LAST_CATALOGUED_DEAL
from games.engine.solver import solve
from games.engine.verdicts import Polish, Solution, Verdict

PROJECT = Path(__file__).parents[2]
PROOF_REPEATS = 9
# Neither won nor proved lost within the deep budget, so its search fills every table.
BEYOND_THE_LIMIT = ("24966", "--cells", "1", "--no-take-backs")

Answers = Sequence[Solution] | Sequence[Answer]


def known_positions() -> Iterator[Row]:
    with (PROJECT / "tests/data/positions.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    truth = [Verdict(row["verdict"]) for row in rows]
    ours, peers = _solve_with_both([Position.parse(row["board"]) for row in rows])
    faults, target = _faults(ours, truth), "0 wrong, 0 amber"
    yield Row("positions.tsv, verdicts", faults, _faults(peers, truth), target, faults == target)
    yield from _time_rows("positions.tsv", ours, peers, total=0.35, slowest=0.2)


def fresh_sample(seed: int) -> Iterator[Row]:
    positions = mid_game_positions(3_000, deals=range(1, LAST_CATALOGUED_DEAL + 1), seed=seed)
    ours, peers = _solve_with_both(positions)
    name = f"Sample {seed}"
    unsettled = f"{_amber(ours)} amber", f"{_amber(peers)} stopped"
    yield Row(f"{name}, verdicts", *unsettled, "0 amber", not _amber(ours))
    yield from _time_rows(name, ours, peers, total=1, slowest=1)


def first_lines() -> Iterator[Row]:
    ours, peers = _solve_with_both([deal(number) for number in range(1, 2_001)])
    yield time_row("Deals 1–2,000, first line: time", _total(ours), _total(peers), 2)
    length = fmean(len(solution.line) for solution in ours)
    is_met = length <= 55 and all(solution.line for solution in ours)
    yield Row("Deals 1–2,000, first line: length", f"{length:.1f} moves", "", "55", is_met)


def proof() -> Iterator[Row]:
    ours = [solve(deal(11982)) for _ in range(PROOF_REPEATS)]
    peers = [Peer(EXACT_SEARCH).solve(deal(11982)) for _ in range(PROOF_REPEATS)]
    row = time_row("Proof of 11982", _median(ours), _median(peers), 0.5)
    yield row._replace(is_met=row.is_met and ours[0].verdict is Verdict.LOST)


def best_lines() -> Iterator[Row]:
    ours = [solve(deal(number), polish=Polish.BEST) for number in range(1, 101)]
    length, seconds = fmean(len(solution.line) for solution in ours), _total(ours) / len(ours)
    figures = f"{length:.2f} moves at {seconds:.2f} s"
    is_met = length <= 34.8 and seconds <= 0.6 and all(solution.line for solution in ours)
    yield Row("Deals 1–100, `--effort best`", figures, "", "34.8 at about 0.5 s", is_met)


def memory() -> Iterator[Row]:
    """The peak of a process that, like a worker, has Django and the solver loaded."""
    command = [sys.executable, str(PROJECT / "manage.py"), "solve", "--json", *BEYOND_THE_LIMIT]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    answer = json.loads(done.stdout)
    if answer["verdict"] != Verdict.UNKNOWN:
        raise RuntimeError("The solver now settles BEYOND_THE_LIMIT. Find a harder position.")
    unit = 1 if sys.platform == "darwin" else 1024
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6
    figures = f"{megabytes:.0f} MB, after {answer['seconds']:.1f} s"
    yield Row("Memory at the deep limit", figures, "", "500 MB", megabytes <= 500)


def _solve_with_both(positions: Sequence[Position]) -> tuple[list[Solution], list[Answer]]:
    peer = Peer(USUAL_PRESET)
    return [solve(position) for position in positions], list(map(peer.solve, positions))


def _time_rows(
    name: str, ours: Answers, peers: Answers, *, total: float, slowest: float
) -> Iterator[Row]:
    yield time_row(f"{name}, total time", _total(ours), _total(peers), total)
    yield time_row(f"{name}, slowest", _slowest(ours), _slowest(peers), slowest)


def _faults(answers: Answers, truth: Sequence[Verdict]) -> str:
    pairs = zip((answer.verdict for answer in answers), truth, strict=True)
    wrong = sum(verdict not in (right, Verdict.UNKNOWN) for verdict, right in pairs)
    return f"{wrong} wrong, {_amber(answers)} amber"


def _amber(answers: Answers) -> int:
    return sum(answer.verdict is Verdict.UNKNOWN for answer in answers)


def _total(answers: Answers) -> float:
    return sum(answer.seconds for answer in answers)


def _slowest(answers: Answers) -> float:
    return max(answer.seconds for answer in answers)


def _median(answers: Answers) -> float:
    return median(answer.seconds for answer in answers)
