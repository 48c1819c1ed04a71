from collections import Counter

from games.engine.solver import solve
from games.engine.solver.deciding import decide
from games.engine.solver.layout import lay_out, piles_of
from games.engine.solver.pattern_proof import PatternProof
from games.engine.solver.rounds import ROUNDS
from games.engine.solver.successors import Rules
from games.engine.verdicts import Verdict
from tests.support.plain_search import late_game_position, search_plainly


def telling_positions():
    """Most random positions are easy wins, so keep a few of those and all that look lost."""
    for seed in range(1_500):
        position, cells = late_game_position(seed)
        glance = decide(position, Rules(cells, take_backs=False, auto_play=True), ROUNDS[:1])
        if glance.verdict == Verdict.LOST or seed % 15 == 0:
            yield position, cells


def test_the_solver_agrees_with_a_plain_search_on_random_late_games():
    met = Counter()
    for position, cells in telling_positions():
        answers = []
        for take_backs in (False, True):
            plain = search_plainly(position, cells=cells, take_backs=take_backs, limit=2_500)
            if plain is None:
                break
            answers.append(plain.winnable)
            patterns = PatternProof(lay_out(piles_of(position)), cells=cells, take_backs=take_backs)
            assert patterns.extend(20_000) != plain.winnable, (str(position), cells, take_backs)
            for auto_play in (True, False):
                found = solve(position, cells=cells, take_backs=take_backs, auto_play=auto_play)
                expected = Verdict.WINNABLE if plain.winnable else Verdict.LOST
                assert found.verdict == expected, (str(position), cells, take_backs)
                assert plain.winnable or found.states <= plain.positions
        met[tuple(answers)] += 1
    assert met[True, True] >= 40
    assert met[False, False] >= 80
    assert met[False, True] >= 5, "positions that only a take-back wins"
