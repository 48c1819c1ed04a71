import pytest

from games.engine import Move, Position, deal
from games.engine.deals import UNWINNABLE_DEALS, shuffled
from games.engine.rules import is_take_back, play, wins
from games.engine.solver import deciding, fewest_cells, solve
from games.engine.solver.checking import SolverError
from games.engine.solver.rounds import ROUNDS
from games.engine.verdicts import Verdict
from tests.support.positions import NEEDS_AUTO_PLAY_OFF, board, random_walk, rows_of

HARD_DEALS = [169, 178, 285, 454, 575, 598, 617, 10692, 31465, 57148, 739671]
SPOILT_BY_SENDING_EVERYTHING_HOME = [1941, 98714]
# Millions of positions can be reached from these without a take-back, and none of them wins.
TAKE_BACK_BEYOND_A_PLATEAU = [
    "6D KD JH - | JC 5S QC 9D TH 9S 8D | 4D 3C QS 2S 2C JD TD 9C 8H 7C 6H | 6S 4H 3S | KC QD"
    " | TC TS JS 4S | 9H 8C | QH 5H KH KS 7H | AS 2D 5C 7S 8S 7D 6C 5D 4C 3D",
    "9C 5S 5D 2D | KS TH 7C | 2S 4D 6C 3S 4C 2H TD 9S 8D 7S 6H 5C 4H | KC 8H"
    " | AD KD 6D JS 3D KH QS JH TS 9H 8S 7D 6S 5H 4S 3H | QD | QC | JC JD TC 9D 8C 7H | QH",
]


def takes_back(position, solution):
    for move in solution.line:
        if is_take_back(position, move):
            return True
        position = play(position, move, auto_play=solution.auto_play).position
    return False


def test_every_known_position_gets_its_verdict():
    for row in rows_of("positions.tsv"):
        solution = solve(Position.parse(row["board"]))
        assert (solution.verdict, solution.auto_play) == (row["verdict"], True), row["board"]


def test_positions_that_need_a_take_back_are_lost_without():
    rows = [row for row in rows_of("positions.tsv") if row["needs"] == "take-back"]
    assert len(rows) == 20
    for position in (Position.parse(row["board"]) for row in rows):
        assert takes_back(position, solve(position))
        assert solve(position, take_backs=False).verdict == Verdict.LOST


@pytest.mark.parametrize("text", TAKE_BACK_BEYOND_A_PLATEAU)
def test_take_backs_are_tried_before_everything_else_is_exhausted(text):
    assert solve(Position.parse(text)).verdict == Verdict.WINNABLE


@pytest.mark.parametrize("number", sorted(UNWINNABLE_DEALS))
def test_the_lost_deals_are_proved(number):
    solution = solve(deal(number))
    assert (solution.verdict, solution.line) == (Verdict.LOST, ())


@pytest.mark.parametrize("auto_play", [True, False])
def test_a_loss_reports_the_size_of_its_proof(auto_play):
    assert solve(deal(11982), auto_play=auto_play).states == 61_643


@pytest.mark.parametrize("auto_play", [True, False])
def test_hard_deals_are_won_under_either_setting(auto_play):
    for number in HARD_DEALS + SPOILT_BY_SENDING_EVERYTHING_HOME:
        solution = solve(deal(number), auto_play=auto_play)
        assert solution.auto_play == auto_play
        assert wins(deal(number), solution.line, auto_play=auto_play)


@pytest.mark.parametrize("auto_play", [True, False])
def test_lines_are_legal_from_anywhere_in_random_play(auto_play):
    """The walks take cards back, and without auto-play they leave cards that it would take."""
    won = 0
    for seed in range(10):
        for _, _, position in random_walk(seed, 15, auto_play=seed % 2 == 0):
            solution = solve(position, auto_play=auto_play)
            if solution.verdict == Verdict.WINNABLE:
                assert wins(position, solution.line, auto_play=solution.auto_play)
                won += 1
    assert won > 75


def test_a_position_that_auto_play_spoils_is_won_with_it_off():
    solution = solve(NEEDS_AUTO_PLAY_OFF)
    assert (solution.verdict, solution.auto_play) == (Verdict.WINNABLE, False)
    assert wins(NEEDS_AUTO_PLAY_OFF, solution.line, auto_play=False)


def test_auto_play_waits_for_a_first_move():
    assert len(solve(board("KS QD", "KD")).line) == 1
    assert len(solve(board("KS QD", "KD"), auto_play=False).line) == 3


@pytest.mark.parametrize("auto_play", [True, False])
def test_a_won_position_needs_no_move(auto_play):
    solution = solve(board(), auto_play=auto_play)
    assert (solution.verdict, solution.line) == (Verdict.WINNABLE, ())


def test_all_the_cards_may_lie_in_one_column():
    cards = " ".join(rank + suit for rank in "KQJT98765432A" for suit in "CDHS")
    assert len(solve(board(cards), auto_play=False).line) == 52


def test_a_search_that_hits_its_limit_is_unknown_and_a_deep_one_goes_on(monkeypatch):
    monkeypatch.setattr(deciding, "ROUNDS", ROUNDS[:1])
    solution = solve(deal(11982))
    assert (solution.verdict, solution.line) == (Verdict.UNKNOWN, ())
    assert solve(deal(11982), deep=True).verdict == Verdict.LOST


@pytest.mark.parametrize(
    ("seed", "verdict"),
    [(94717719, Verdict.WINNABLE), (137147341, Verdict.WINNABLE), (186461199, Verdict.LOST)],
)
def test_the_deep_search_settles_deals_with_tens_of_millions_of_positions(seed, verdict):
    """The first has a published win. The others are published as lost without take-backs."""
    assert solve(shuffled(seed), deep=True).verdict == verdict


@pytest.mark.parametrize("line", [(), (Move.parse("JD>h"),)])
def test_a_line_that_does_not_win_is_never_given_out(monkeypatch, line):
    monkeypatch.setattr(deciding, "line_of", lambda *_: line)
    with pytest.raises(SolverError):
        solve(deal(1))


def test_answers_do_not_depend_on_earlier_searches():
    first = solve(deal(617))
    solve(deal(11982))
    again = solve(deal(617))
    assert (again.line, again.states) == (first.line, first.states)


@pytest.mark.parametrize("number", [164, 892, 1012])
def test_some_deals_need_no_cell(number):
    line = solve(deal(number), cells=0, take_backs=False).line
    assert line
    assert not {move.place for move in line} & set("abcd")
    assert fewest_cells(deal(number)) == 0


def test_the_fewest_cells_win_and_one_fewer_is_proved_to_lose():
    needed = {number: fewest_cells(deal(number)) for number in [*range(1, 11), 178]}
    assert set(needed.values()) == {1, 2, 3, 4}
    for number, cells in needed.items():
        assert solve(deal(number), cells=cells, take_backs=False, deep=True).line
        assert solve(deal(number), cells=cells - 1, take_backs=False).verdict == Verdict.LOST
    assert fewest_cells(deal(11982)) is None


@pytest.mark.parametrize("cells", [-1, 1, 5])
def test_impossible_numbers_of_cells_are_refused(cells):
    with pytest.raises(ValueError, match="free cells"):
        solve(board(cells="KS KD - -"), cells=cells)
