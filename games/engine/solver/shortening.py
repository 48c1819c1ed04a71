"""Making a winning line shorter, on a fixed budget of positions."""

from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from games.engine.moves import Line
from games.engine.position import CELLS, Position
from games.engine.rules import is_take_back, play
from games.engine.solver.beam import find_short_win
from games.engine.solver.checking import check_line
from games.engine.solver.layout import lay_out, piles_of
from games.engine.solver.successors import Rules
from games.engine.solver.trail import line_of
from games.engine.solver.weights import WEIGHTS
from games.engine.verdicts import Polish, Solution, Verdict


class Pass(NamedTuple):
    """A beam search for a better end to the line, after its first `kept` moves."""

    kept: int
    width: int


# A narrow pass comes first, as a short line lets later ones prune. Passes that keep some moves
# serve tight positions, where a beam from the start misses the one way through.
_OPENING_PASSES = (Pass(0, 50), Pass(16, 50), Pass(8, 100), Pass(4, 100))
PASSES = {
    Polish.NONE: (),
    Polish.QUICK: (*_OPENING_PASSES, Pass(0, 800)),
    Polish.HINT: (*_OPENING_PASSES, Pass(0, 500), Pass(0, 4_000), Pass(6, 500)),
    Polish.BEST: (*_OPENING_PASSES, Pass(0, 1_000), Pass(0, 22_000), Pass(6, 4_000)),
}
# A count is needed after most moves. With auto-play on, one narrow pass is enough for it, unless
# that finds no win even this much longer than the line: then the position is tight.
_GLANCE_WIDTH = 200
_GLANCE_SLACK = 1
_NEARBY_WIDTH = 150


def shorten(position: Position, line: Line, *, auto_play: bool, polish: Polish) -> Line:
    """A winning line that is no longer than `line`, which must win under `auto_play`."""
    given = Solution(Verdict.WINNABLE, line, auto_play, states=0)
    line = polished(position, given, len(CELLS), polish).line
    check_line(position, line, Rules(len(CELLS), True, auto_play))
    return line


def win_within(position: Position, moves: int) -> Line:
    """A short win with auto-play, of so many moves at most, if one narrow pass finds any.

    One move away from a known count, that is as good as `shorten`, and needs no first line.
    """
    rules = Rules(len(CELLS), False, True)
    line, _ = _shorter_ending(position, rules, _NEARBY_WIDTH, moves + 1)
    if line:
        check_line(position, line, rules)
    return line


def polished(position: Position, win: Solution, cells: int, polish: Polish) -> Solution:
    """The search alone. Its line has not been replayed."""
    began = perf_counter()
    line, states = win.line, win.states
    way = _positions_before(position, line, win.auto_play)
    # Take-backs are tried only where the line already has one.
    rules = Rules(cells, any(map(is_take_back, way, line)), win.auto_play)
    passes = PASSES[polish]
    if line and polish == Polish.QUICK and win.auto_play:
        bound = len(line) + _GLANCE_SLACK + 1
        glanced, searched = _shorter_ending(position, rules, _GLANCE_WIDTH, bound)
        states += searched
        if glanced:
            line, passes = min(line, glanced, key=len), ()
    for kept, width in passes:
        if kept >= len(line):
            continue
        ending, searched = _shorter_ending(way[kept], rules, width, len(line) - kept)
        states += searched
        if ending:
            line = line[:kept] + ending
            way[kept:] = _positions_before(way[kept], ending, win.auto_play)
    return replace(win, line=line, states=states, seconds=win.seconds + perf_counter() - began)


def _shorter_ending(position: Position, rules: Rules, width: int, length: int) -> tuple[Line, int]:
    piles = piles_of(position)
    layout = lay_out(piles)
    trail, states = find_short_win(
        layout, rules, WEIGHTS["short"], width=width, shorter_than=length
    )
    return (line_of(trail, piles, layout, rules) if trail else ()), states


def _positions_before(position: Position, line: Line, auto_play: bool) -> list[Position]:
    """The position before each move of the line."""
    way = []
    for move in line:
        way.append(position)
        position = play(position, move, auto_play=auto_play).position
    return way
