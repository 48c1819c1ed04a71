"""The light's jobs. Each returns at once if the player has left its position."""

from datetime import timedelta

from core.db import rows
from core.jobs import Queue, enqueue, job
from games.engine.deals import deal
from games.engine.verdicts import Polish
from games.light.settling import settle_position, settle_rewind, settle_step
from games.models import CachedVerdict, Game, Step

MOST_CACHED_VERDICTS = 1_000_000
VERDICTS_AT_A_TIME = 10_000


@job(Queue.LIGHT)
def check_step(step_id: int, auto_play: bool, polish: int) -> None:
    """What a player is waiting for: the verdict, with its count or where Rewind leads."""
    step = _current_step(step_id)
    if step and not settle_step(step, auto_play=auto_play, polish=Polish(polish)).is_winnable:
        settle_rewind(step, auto_play=auto_play)


@job(Queue.SLOW)
def improve_step(step_id: int, auto_play: bool, polish: int) -> None:
    """The deeper search for an amber light."""
    if step := _current_step(step_id):
        settle_step(step, auto_play=auto_play, polish=Polish(polish), deep=True)


@job(Queue.LIGHT)
def check_opening(deal_number: int, auto_play: bool, polish: int) -> None:
    """`check_step`, for an unsaved game."""
    settle_position(deal(deal_number), auto_play=auto_play, polish=Polish(polish))


@job(Queue.SLOW)
def improve_opening(deal_number: int, auto_play: bool, polish: int) -> None:
    """`improve_step`, for an unsaved game."""
    settle_position(deal(deal_number), auto_play=auto_play, polish=Polish(polish), deep=True)


def _current_step(step_id: int) -> Step | None:
    step = rows.find(Step, id=step_id, on_line=True)
    game = step and rows.find(Game, id=step.game_id, moves=step.depth, status=Game.Status.PLAYING)
    if not step or not game:
        return None
    step.game = game
    if step.parent_id:  # its line may be mended to serve
        step.parent = rows.find(Step, id=step.parent_id)
    return step


@job(Queue.SLOW, every=timedelta(hours=1))
def prune_verdicts() -> None:
    """Keep the newest. Steps hold their own findings, so the loss costs only a search."""
    excess = CachedVerdict.objects.count() - MOST_CACHED_VERDICTS
    if excess > 0:
        oldest = CachedVerdict.objects.order_by("created_at")[: min(excess, VERDICTS_AT_A_TIME)]
        CachedVerdict.objects.filter(pk__in=oldest.values("pk")).delete()
    if excess > VERDICTS_AT_A_TIME:
        enqueue(prune_verdicts)
