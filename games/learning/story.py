"""A reviewed game as it happened, with the moments where it turned."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from core.languages.formats import number, sentences
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.reasons import hint_reason
from games.engine.rules import finish, play
from games.engine.verdicts import Verdict
from games.learning.chart import Bar
from games.learning.frames import (
    LIGHTS,
    Frame,
    describe,
    frame,
    line_frames,
    move_caption,
    with_auto_play_off,
)
from games.learning.tree import GameTree
from games.models import Event, Step
from games.packs import log_of
from games.reason_words import reason_in_words

MOST_WASTEFUL_SHOWN = 3

_FORWARD = (Event.Kind.MOVE, Event.Kind.REDO)
_BACK = (Event.Kind.UNDO, Event.Kind.REWIND, Event.Kind.RESTART)


class Beat(NamedTuple):
    """One change of the board. A string of undos is one beat."""

    kind: str
    before: Step
    after: Step


@dataclass(frozen=True, slots=True)
class Moment:
    """A move worth a second look, at `frame`. `instead` starts the line from `step_id`."""

    frame: int
    step_id: int
    number: int
    played: str
    was_kept: bool
    instead: str
    needs_auto_play_off: bool
    reason: str
    waste: int


@dataclass(frozen=True, slots=True)
class Story:
    """`unsettled` are the moves from a winnable position to an unknown one."""

    frames: list[Frame]
    bars: list[Bar]
    losing: list[Moment]
    wasteful: list[Moment]
    unsettled: list[Moment]


def story_of(tree: GameTree) -> Story:
    beats = _beats(tree)
    first_frames = {
        beat.after.id: index
        for index, beat in reversed(list(enumerate(beats)))
        if beat.kind in _FORWARD
    }

    def moments(moves: list[tuple[Step, Step]]) -> list[Moment]:
        return [_moment(tree, parent, step, first_frames[step.id]) for parent, step in moves]

    confirmed = [move for move in tree.wasteful_moves() if tree.outlooks[move[1].id].confirmed]
    losing = moments([move for move in tree.moves() if tree.loses(*move)])
    wasteful = moments(confirmed[:MOST_WASTEFUL_SHOWN])
    unsettled = moments([move for move in tree.moves() if _leads_into_fog(tree, *move)])
    notes = {m.frame: _losing_note(m) for m in losing}
    notes |= {m.frame: _wasteful_note(m) for m in wasteful}
    unknown = gettext("It is unknown whether the game can be won after this.")
    notes |= {m.frame: unknown for m in unsettled}
    frames = [_frame(tree, beat, notes.get(index, "")) for index, beat in enumerate(beats)]
    bars = [_bar(tree, beat.before) for beat in beats]
    ending = _ending(tree, beats[-1].after if beats else tree.root)
    bars += [_bar(tree, beats[-1].after if beats else tree.root)]
    bars += [Bar(LIGHTS[Verdict.WINNABLE], 0, was_kept=True)] * (len(ending) - 1)
    return Story(frames + ending, bars, losing, wasteful, unsettled)


def line_from(tree: GameTree, step: Step) -> list[Frame]:
    """The shortest known line from a step. Empty if there is none."""
    outlook = tree.outlooks[step.id]
    if not outlook.line:
        return []
    first = step.depth + 1
    frames = line_frames(step.position, outlook.line, auto_play=outlook.auto_play, first=first)
    if tree.needs_auto_play_off(step):
        return [with_auto_play_off(each, len(outlook.line) - at) for at, each in enumerate(frames)]
    return frames


def _beats(tree: GameTree) -> list[Beat]:
    events = Event.that_stand(log_of(tree.game).all(kind__in=_FORWARD + _BACK))
    beats: list[Beat] = []
    standing = tree.root
    for kind, group in groupby(events, key=lambda event: event.kind):
        reached = [tree.steps[event.step_id] for event in group]
        for step in reached[-1:] if kind in _BACK else reached:
            if step is not standing:
                beats.append(Beat(kind, standing, step))
            standing = step
    return beats


def _leads_into_fog(tree: GameTree, parent: Step, step: Step) -> bool:
    is_unknown = tree.outlooks[step.id].verdict == Verdict.UNKNOWN
    return is_unknown and tree.outlooks[parent.id].is_winnable


def _moment(tree: GameTree, parent: Step, step: Step, index: int) -> Moment:
    position, outlook = parent.position, tree.outlooks[parent.id]
    instead = reason = ""
    if outlook.line:
        instead = describe(position, outlook.line[0])
        reason = reason_in_words(hint_reason(position, outlook.line, auto_play=outlook.auto_play))
    needs_off = step.auto_play and not outlook.auto_play
    played = describe(position, Move.parse(step.move))
    kept, waste = tree.was_kept(step), tree.waste(parent, step)
    return Moment(index, parent.id, step.depth, played, kept, instead, needs_off, reason, waste)


def _losing_note(moment: Moment) -> str:
    if moment.needs_auto_play_off:
        # Translators: The move is a title, like "9♣ onto the 10♦": quote it if need be.
        better = gettext("%(move)s, with auto-play off, would have kept it alive.")
    else:
        # Translators: The move is a title, like "9♣ onto the 10♦": quote it if need be.
        better = gettext("%(move)s would have kept it alive.")
    lost = gettext("This move lost the game.")
    return sentences(lost, moment.instead and better % {"move": moment.instead})


def _wasteful_note(moment: Moment) -> str:
    if moment.needs_auto_play_off:
        # Translators: The move is a title, like "9♣ onto the 10♦": quote it if need be.
        better = gettext("%(move)s, with auto-play off, would have been quicker.")
    else:
        # Translators: The move is a title, like "9♣ onto the 10♦": quote it if need be.
        better = gettext("%(move)s would have been quicker.")
    cost = ngettext(
        "This cost about %(count)s move.", "This cost about %(count)s moves.", moment.waste
    ) % {"count": number(moment.waste)}
    return sentences(cost, moment.instead and better % {"move": moment.instead})


def _taken_back(kind: str, moves: int) -> str:
    if kind == Event.Kind.UNDO:
        words = ngettext(
            "Undo: %(count)s move taken back", "Undo: %(count)s moves taken back", moves
        )
    elif kind == Event.Kind.REWIND:
        words = ngettext(
            "Rewind: %(count)s move taken back", "Rewind: %(count)s moves taken back", moves
        )
    else:
        words = ngettext(
            "Restart: %(count)s move taken back", "Restart: %(count)s moves taken back", moves
        )
    return words % {"count": number(moves)}


def _frame(tree: GameTree, beat: Beat, note: str) -> Frame:
    kind, before, after = beat
    position = before.position
    if kind in _BACK:
        return _frame_at(tree, before, _taken_back(kind, before.depth - after.depth))
    move = Move.parse(after.move)
    return _frame_at(
        tree,
        before,
        move_caption(after.depth, position, move),
        note or ("" if tree.was_kept(after) else gettext("This move was taken back later.")),
        move,
        play(position, move, auto_play=after.auto_play).sent_home,
    )


def _frame_at(
    tree: GameTree,
    step: Step,
    caption: str,
    note: str = "",
    move: Move | None = None,
    sent_home: Sequence[Card] = (),
) -> Frame:
    verdict, to_win = tree.outlooks[step.id].verdict, tree.moves_to_win(step)
    shown = frame(step.position, verdict, to_win, caption, note, move, sent_home)
    return with_auto_play_off(shown, to_win or 0) if tree.needs_auto_play_off(step) else shown


def _ending(tree: GameTree, last: Step) -> list[Frame]:
    game, position = tree.game, last.position
    if not game.is_won:
        return [_frame_at(tree, last, gettext("The game was left here"))]
    caption = ngettext("Won in %(count)s move", "Won in %(count)s moves", game.moves)
    won = frame(game.position, Verdict.WINNABLE, 0, caption % {"count": number(game.moves)})
    if position.is_won:
        return [won]
    swept = finish(position).sent_home
    # Translators: Finish is the button that was pressed.
    return [_frame_at(tree, last, gettext("Finish: the rest go home"), sent_home=swept), won]


def _bar(tree: GameTree, step: Step) -> Bar:
    light = LIGHTS[tree.outlooks[step.id].verdict]
    return Bar(light, tree.moves_to_win(step), tree.was_kept(step))
