"""Finding the latest winnable position on a game's current line."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.cards import Card
from games.engine.destinations import Destination, destination_of
from games.engine.moves import Move
from games.engine.verdicts import Verdict
from games.models import Step


class Misstep(NamedTuple):
    """The move out of the latest winnable position. Without a proof, it may not have lost."""

    card: Card
    to: Destination
    is_proved_to_lose: bool


def last_winnable_depth(step: Step) -> int | None:
    """The depth of the latest step before this one that is known to be winnable."""
    winnable = _earlier(step).filter(verdict=Verdict.WINNABLE)
    return winnable.values_list("depth", flat=True).last()


def doubtful_steps(step: Step, last_winnable: int | None) -> list[int]:
    """The ids of earlier steps that might yet prove to be the latest winnable one, in order.

    They were left before the light had answered. Those after a lost step are lost.
    """
    later = _earlier(step).filter(depth__gt=-1 if last_winnable is None else last_winnable)
    first_lost = later.filter(verdict=Verdict.LOST).values_list("depth", flat=True).first()
    if first_lost is not None:
        later = later.filter(depth__lt=first_lost)
    return list(later.filter(verdict="").values_list("id", flat=True))


def misstep(step: Step, rewind_moves: int) -> Misstep | None:
    """The earliest of the moves that Rewind would take back from this step."""
    depth = step.depth - rewind_moves
    line = Step.objects.filter(game_id=step.game_id, on_line=True)
    steps = line.filter(depth__in=(depth, depth + 1)).order_by("depth")
    if len(steps) < 2:
        return None  # Another request has changed the game meanwhile.
    before, after = steps
    move = Move.parse(after.move)
    return Misstep(move.card, destination_of(move, before.position), after.verdict == Verdict.LOST)


def _earlier(step: Step) -> QuerySet[Step]:
    line = Step.objects.filter(game_id=step.game_id, on_line=True)
    return line.filter(depth__lt=step.depth).order_by("depth")
