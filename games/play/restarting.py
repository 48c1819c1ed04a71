"""Restart, and taking it back: an Undo straight after one cancels it, at no cost."""

from typing import NamedTuple

from django.db.models import Max

from games.models import Event, Game
from games.packs import log_of, steps_of
from games.play import line


class BeforeRestart(NamedTuple):
    """The line that a restart left, Redo's moves included, and how far along it the player was."""

    step_ids: list[int]
    boards: list[str]
    moves: int


def restart(game: Game) -> None:
    line.take_back(game, game.moves)
    line.forget_undone(game)


def before_restart(game: Game) -> BeforeRestart | None:
    """What Undo would bring back, if the last change of the board was a restart."""
    if game.moves or game.redoable or not game.version or not game.is_stored:
        return None
    last = game.events.exclude(kind__in=Event.LEAVE_THE_BOARD).last()
    if last is None and not game.is_playing:  # It is packed.
        changes = set(Event.Kind) - set(Event.LEAVE_THE_BOARD)
        last = next(reversed(log_of(game).all(kind__in=changes)), None)
    if last is None or last.kind != Event.Kind.RESTART:
        return None
    stored = steps_of(game).values("id", "parent_id", "board")
    steps = {id: (parent, board) for id, parent, board in stored}
    # A new step always ends the line, so the newest one ended the line that was left.
    ids = [max(steps)]
    while parent := steps[ids[-1]][0]:
        ids.append(parent)
    ids.reverse()
    return BeforeRestart(ids, [steps[id][1] for id in ids], last.taken_back)


def take_back_restart(game: Game, before: BeforeRestart) -> None:
    game.steps.filter(id__in=before.step_ids).update(on_line=True)
    game.redoable = len(before.step_ids) - 1 - before.moves
    game.undos = max(game.undos - before.moves, min(game.undos, _undos_carried_over(game)))
    line.revisit(game, game.step_at(before.moves))


def _undos_carried_over(game: Game) -> int:
    """A branch answers for the undos of the games whose place it took."""
    if not game.origin:
        return 0
    most: int = game.other_branches().aggregate(most=Max("undos", default=0))["most"]
    return most
