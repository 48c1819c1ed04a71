import re

import pytest

from games.engine import IllegalMove, Position, deal, replay, transcripts
from games.engine.board_text import BoardError, read_game, write_board, write_game
from games.engine.moves import format_line
from games.engine.notation import notation_under_one_setting, standard_notation
from games.engine.rules import wins
from games.engine.solver import solve
from games.engine.transcripts import play_through
from tests.support.positions import DEAL_4_NOTATION, DEAL_4_WIN, random_walk

MOVES = DEAL_4_NOTATION.split()


def imported(text):
    opening, moves = read_game(text)
    return opening, *play_through(opening, *moves)


@pytest.mark.parametrize(
    "text",
    [
        f"Deal 4\n{DEAL_4_NOTATION}",
        f"4\r\n\r\n{DEAL_4_NOTATION.upper()}\r\n",
        f"Game #4: {DEAL_4_NOTATION}",
        f"#4 solved with four cells\nMoves: {', '.join(MOVES)}.\nThat makes 37 moves in all",
        "ms4\n" + "\n".join(MOVES),
        "Deal 4\n" + " ".join(f"{n}. {move}" for n, move in enumerate(MOVES, start=1)),
        f"Deal 4\n{DEAL_4_NOTATION.replace('v3', '')}",
        f"Deal 4\nDeal 4\nAuto-play: on\n{DEAL_4_NOTATION}",
        f"Deal 4\n{format_line(DEAL_4_WIN)}",
        "Deal 4\n" + " ".join(f"{move[0]}-{move[1:]}" for move in MOVES),
        f"{deal(4)}\n{DEAL_4_NOTATION}",
        f"{write_board(deal(4)).lower()}\nSolution:\n" + "\n".join(MOVES),
    ],
)
def test_ways_to_write_a_game(text):
    opening, line, auto_play = imported(text)
    assert (opening, line, auto_play) == (deal(4), tuple(DEAL_4_WIN), True)


@pytest.mark.parametrize("auto_play", [True, False])
def test_solutions_that_leave_out_the_lengths_of_runs_play_through(auto_play):
    with_runs = 0
    for number in range(1, 120):
        line = solve(deal(number), auto_play=auto_play).line
        notation = standard_notation(deal(number), line, auto_play=auto_play)
        with_runs += "v" in notation
        _, line, setting = imported(f"Deal {number}\n{re.sub('v.', '', notation)}")
        assert wins(deal(number), line, auto_play=setting)
    assert with_runs > 20


@pytest.mark.parametrize("seed", range(20))
def test_whatever_is_written_reads_back_to_the_same_position(seed):
    """The walks take cards back, and switch auto-play half way."""
    walk = list(random_walk(seed, 40, auto_play=seed % 2 == 0))
    opening, moves, position = walk[0][0], [], walk[0][0]
    for index, (_, move, _) in enumerate(walk):
        setting = (seed % 2 == 0) != (seed % 4 < 2 and index > 12)
        try:
            position = replay(position, [move], auto_play=setting)
        except IllegalMove:
            continue
        moves.append((move, setting))
        notation, auto_play = notation_under_one_setting(opening, moves, finishes=False)
        start, line, setting = imported(write_game(opening, notation, auto_play=auto_play))
        assert replay(start, line, auto_play=setting) == position


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("57 57 51\n6a 8b 12", 'Move 6, "12" on line 3, cannot be played. The '),
        ("57 a1", 'Move 2, "a1" on line 2, cannot be played. Free cell a is empty.'),
        ("57 18v9", "Column 1 does not have that many cards."),
        (f"{DEAL_4_NOTATION} 1a", "Move 38, .* The game is already won."),
        (DEAL_4_NOTATION.replace("v3", "").replace("71 17", "71 71"), 'Move 31, "71"'),
    ],
)
def test_the_first_move_that_cannot_be_played_is_named(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        imported(f"Deal 4\n{moves}")


@pytest.mark.parametrize("moves", ["57 57 51 6x 8b", "57 57 51\n69", "57 57 51 6a8b 18"])
def test_a_mistyped_move_is_not_passed_over(moves):
    with pytest.raises(BoardError, match="is not a move"):
        read_game(f"Deal 4\n{moves}")


def test_the_work_of_trying_readings_is_bounded(monkeypatch):
    monkeypatch.setattr(transcripts, "MOST_MOVES_TRIED", 20)
    run = Position.parse("- - - - | KS QD JS TD 9S | KD QS JD TS 9D" + " | -" * 6)
    with pytest.raises(IllegalMove, match="too many ways"):
        imported(f"{run}\nAuto-play: off\n13 24 35 46 57 68 1a 1a")
