"""Moving a locked game along its tree of steps."""

from core.db import rows
from games.engine.moves import Move
from games.engine.rules import play
from games.engine.verdicts import Verdict
from games.light import inheritance
from games.light.findings import fill, keep, keep_if_shorter
from games.models import Game, Step


def advance(game: Game, move: Move, *, auto_play: bool) -> None:
    """Make a move. Raises `IllegalMove`."""
    position = play(game.position, move, auto_play=auto_play).position
    step = Step(
        game=game,
        parent=game.step,
        depth=game.moves + 1,
        move=str(move),
        auto_play=auto_play,
        board=str(position),
    )
    if game.redoable:
        undone = game.step_at(step.depth)
        # Compare boards, not moves: an offline page has only boards to tell if Redo survives.
        if undone.board == step.board:
            if (undone.move, undone.auto_play) != (step.move, step.auto_play):
                undone.move, undone.auto_play = step.move, step.auto_play
                rows.save(undone, "move", "auto_play")
            _return_to(game, undone)
            return
        forget_undone(game)
    if position.is_won:
        step.verdict = Verdict.WINNABLE
    elif finding := inheritance.from_parent(game.step, step):
        fill(step, finding.fields())
    rows.insert(step)
    _stand_on(game, step)


def redo(game: Game) -> None:
    _return_to(game, game.step_at(game.moves + 1))


def take_back(game: Game, count: int) -> None:
    step = game.step_at(game.moves - count)
    if count == 1 and not step.line and (finding := inheritance.from_child(game.step)):
        keep(step, finding, auto_play=finding.auto_play)
    game.undos += count
    game.redoable += count
    revisit(game, step)


def forget_undone(game: Game) -> None:
    """Put the undone moves beyond Redo's reach."""
    game.steps.filter(on_line=True, depth__gt=game.moves).update(on_line=False)
    game.redoable = 0


def _return_to(game: Game, step: Step) -> None:
    # The line may have been shortened since this step was left, and following it must count down.
    if finding := inheritance.from_parent(game.step, step):
        keep_if_shorter(step, finding, auto_play=step.auto_play)
    game.redoable -= 1
    revisit(game, step)


def revisit(game: Game, step: Step) -> None:
    # A job queued on an earlier visit probably quit when the player left, so allow a new one.
    if step.asked_for:
        step.asked_for = ""
        rows.save(step, "asked_for")
    _stand_on(game, step)


def _stand_on(game: Game, step: Step) -> None:
    game.step, game.board, game.moves = step, step.board, step.depth
