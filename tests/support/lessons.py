"""The lessons' right and wrong answers, by the engine."""

from games.engine import legal_moves, play
from games.engine.position import CELLS, HOME
from games.lessons import course
from games.lessons.steps import Goal

LESSONS = [lesson.worded() for lesson in course.LESSONS]  # in English


def goal_of(position, move):
    if move.place == HOME:
        return Goal.HOME
    if move.place in CELLS:
        return Goal.CELL
    return Goal.CARD if position.column(move.place) else Goal.EMPTY_COLUMN


def right_moves(step, position):
    return [
        move
        for move in legal_moves(position)
        if str(move.card) == step.card and goal_of(position, move) == step.goal
    ]


def wrong_moves(step, position):
    """Those that are legal, by the correction that they get."""
    right = right_moves(step, position)
    return {
        step.wrong_place if str(move.card) == step.card else step.wrong_card: move
        for move in legal_moves(position)
        if move not in right
    }


def ways_through(lesson):
    """For each way to finish the lesson, the position at each step and then the last one."""
    ways = [[lesson.opening]]
    for step in lesson.steps:
        if step.goal == Goal.REWIND:
            ways = [[*way, way[-2]] for way in ways]
        else:
            ways = [
                [*way, play(way[-1], move, auto_play=lesson.auto_play).position]
                for way in ways
                for move in right_moves(step, way[-1])
            ]
    return ways


def steps_of(lesson):
    """Each step, with each position in which it can be met."""
    return {pair for way in ways_through(lesson) for pair in zip(lesson.steps, way, strict=False)}
