"""What the lessons say, held to the engine and the solver."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest

from games.engine import Card, legal_moves, play
from games.engine.rules import best_place, can_finish, has_legal_move, supermove_limit
from games.engine.solver import solve
from games.engine.verdicts import Polish, Verdict
from games.lessons.steps import Goal
from games.light import Light, LightState
from tests.support.lessons import LESSONS, right_moves, steps_of, ways_through, wrong_moves

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)


def moves_asked_for(lesson):
    return [(step, position) for step, position in steps_of(lesson) if step.goal != Goal.REWIND]


@each_lesson
def test_every_right_answer_leads_on_to_the_same_game_which_can_be_won(lesson):
    assert all(right_moves(step, position) for step, position in moves_asked_for(lesson))
    ways = ways_through(lesson)
    assert len({tuple(position.key for position in way) for way in ways}) == 1
    last = ways[0][-1]
    assert last.is_won or solve(last).verdict == Verdict.WINNABLE


def test_any_empty_cell_will_do():
    assert len(ways_through(LESSONS[2])) == 4 * 3


def test_the_first_three_follow_one_deal():
    for lesson, following in pairwise(LESSONS[:3]):
        assert ways_through(lesson)[0][-1] == following.opening


@each_lesson
def test_a_task_that_names_no_card_has_no_other_answer(lesson):
    for step, position in moves_asked_for(lesson):
        if Card.parse(step.card).label in step.task:
            continue
        [right] = right_moves(step, position)
        after = {
            move: play(position, move, auto_play=lesson.auto_play).position
            for move in legal_moves(position)
        }
        if after[right].is_won:
            alike = [move for move in after if after[move].is_won]
        elif right.card in position.cells:
            alike = [move for move in after if after[move].empty_cells > position.empty_cells]
        else:
            alike = [move for move in after if move.place == right.place]
        assert alike == [right], step.task


@each_lesson
def test_every_legal_move_that_is_wrong_has_a_correction_and_none_is_spare(lesson):
    for step, position in steps_of(lesson):
        written = {words for words in (step.wrong_card, step.wrong_place) if words}
        assert set(wrong_moves(step, position)) == written, step.task


@each_lesson
def test_sending_the_right_card_to_its_best_spot_is_right(lesson):
    """A second tap and the one-tap setting do that."""
    for step, position in moves_asked_for(lesson):
        places = [move.place for move in right_moves(step, position)]
        assert best_place(position, Card.parse(step.card)) in places, step.task


@each_lesson
def test_every_card_that_a_step_names_can_be_seen(lesson):
    for step, position in steps_of(lesson):
        tops = [Card.of(rank, suit) for suit, rank in enumerate(position.home) if rank]
        in_columns = [card for column in position.columns for card in column]
        seen = {card.label for card in (*tops, *in_columns, *position.cells) if card}
        words = " ".join([step.teaching, step.task, step.hint, step.wrong_card, step.wrong_place])
        assert set(re.findall(r"(?:10|\w)[♣♦♥♠]", words)) <= seen


def test_cards_go_home_by_themselves_where_the_words_say_so():
    sent = [
        " ".join(
            str(card)
            for step, position in zip(lesson.steps, ways_through(lesson)[0], strict=False)
            for move in right_moves(step, position)[:1]
            for card in play(position, move, auto_play=lesson.auto_play).sent_home
        )
        for lesson in LESSONS[:4]
    ]
    assert sent == ["", "AD", "AC", "5H"]


def test_the_run_of_four_must_wait_for_a_cell():
    before, after = ways_through(LESSONS[3])[0][2:4]
    assert len(before.cards_from(Card.parse("JH"))) == 4
    assert [supermove_limit(each, to_empty_column=False) for each in (before, after)] == [3, 4]


def true_light(position):
    found = solve(position, polish=Polish.BEST)
    if found.verdict == Verdict.LOST:
        return Light(LightState.RED, positions_searched=found.states)
    assert (found.verdict, found.auto_play) == (Verdict.WINNABLE, True)
    return Light(LightState.GREEN, moves_to_win=len(found.line))


def test_the_light_is_the_solver_s():
    [lesson] = [each for each in LESSONS if each.shows_light]
    [way] = ways_through(lesson)
    for step, position in zip(lesson.steps, way, strict=False):
        # One move back is the step before, which this loop has found winnable.
        rewind_moves = 1 if step.goal == Goal.REWIND else 0
        assert step.light == replace(true_light(position), rewind_moves=rewind_moves)
        # In a game, either would change what the table says.
        assert has_legal_move(position)
        assert not can_finish(position)
    assert [step.light.state for step in lesson.steps] == ["green", "red", "green", "green"]
    assert lesson.auto_play
    assert way[-1].is_won
