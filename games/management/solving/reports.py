"""Solutions as text: for programs, and for people."""

import json
import textwrap
from collections import Counter
from dataclasses import dataclass, field

from games.engine.board_text import cells_and_home, write_board
from games.engine.notation import standard_notation
from games.engine.verdicts import Solution, Verdict
from games.management.solving.sources import Task


def as_json(task: Task, solution: Solution) -> str:
    return json.dumps(
        {
            "verdict": solution.verdict,
            "line": [str(move) for move in solution.line],
            "auto_play": solution.auto_play,
            "states": solution.states,
            "seconds": round(solution.seconds, 7),
            "board": str(task.position),
        }
    )


def in_full(task: Task, solution: Solution) -> str:
    """The board, the verdict and the line."""
    moves = standard_notation(task.position, solution.line, auto_play=solution.auto_play)
    board = [task.name, write_board(task.position), str(cells_and_home(task.position))]
    return "\n".join([*board, _verdict(solution), *textwrap.wrap(moves, 78)])


def in_brief(task: Task, solution: Solution) -> str:
    return f"{task.name}: {_verdict(solution)}"


def _verdict(solution: Solution) -> str:
    searched = (
        f"{_count(solution.states, 'position')} searched in {solution.seconds * 1000:,.1f} ms"
    )
    if solution.verdict is Verdict.LOST:
        return f"Lost: no sequence of moves wins ({searched})."
    if solution.verdict is Verdict.UNKNOWN:
        return f"Unknown: the search reached its limit ({searched})."
    setting = "on" if solution.auto_play else "off"
    return (
        f"Winnable in {_count(len(solution.line), 'move')} with auto-play {setting} ({searched})."
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass
class Summary:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    moves: int = 0
    seconds: float = 0.0
    slowest: tuple[float, str] = (0.0, "")

    def add(self, task: Task, solution: Solution) -> None:
        self.verdicts[solution.verdict] += 1
        self.moves += len(solution.line)
        self.seconds += solution.seconds
        self.slowest = max(self.slowest, (solution.seconds, task.name))

    def __str__(self) -> str:
        counts = ", ".join(f"{self.verdicts[verdict]:,} {verdict}" for verdict in Verdict)
        lines = [f"{self.verdicts.total():,} positions: {counts}."]
        if wins := self.verdicts[Verdict.WINNABLE]:
            lines.append(f"Winning lines average {self.moves / wins:.1f} moves.")
        seconds, name = self.slowest
        lines.append(
            f"Search took {self.seconds:,.3f} s. Slowest: {name}, {seconds * 1000:,.1f} ms."
        )
        return "\n".join(lines)
