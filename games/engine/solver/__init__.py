"""The search. Importing it loads numba, so web processes never do.

>>> from games.engine import deal
>>> solve(deal(11982)).verdict
<Verdict.LOST: 'lost'>
"""

from games.engine.deals import deal
from games.engine.solver.deciding import solve
from games.engine.solver.difficulty import fewest_cells
from games.engine.solver.layout import lay_out, piles_of
from games.engine.solver.pattern_proof import PatternProof
from games.engine.solver.shortening import shorten, win_within
from games.engine.verdicts import Polish

__all__ = ["fewest_cells", "shorten", "solve", "warm_up", "win_within"]


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no search waits for that."""
    solve(deal(11982))
    PatternProof(lay_out(piles_of(deal(1))), cells=0, take_backs=False).extend(1)
    shorten(deal(1), solve(deal(1)).line, auto_play=True, polish=Polish.QUICK)
