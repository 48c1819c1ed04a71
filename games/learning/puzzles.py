"""A player's queue of puzzles."""

from datetime import timedelta

from django import template
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import Player
from games.daily.deals import open_dailies
from games.daily.secrecy import may_study
from games.engine.moves import Move
from games.engine.rules import IllegalMove
from games.learning.answers import CHANGES_NOTHING, judge
from games.models import Puzzle

# How long a puzzle stays away after its first miss, its second, and any later one.
RESTS = (timedelta(minutes=10), timedelta(days=1), timedelta(days=3))

register = template.Library()


def puzzles_of(player: Player | None) -> QuerySet[Puzzle]:
    """The puzzles that are ready, except those from an open daily that is still withheld."""
    if player is None:
        return Puzzle.objects.none()
    puzzles = Puzzle.objects.filter(game__player=player, due_at__isnull=False)
    on_dailies = player.games.filter(deal_number__in=open_dailies())
    return puzzles.exclude(game__in=[game for game in on_dailies if not may_study(game, player)])


def unsolved_puzzles(player: Player | None) -> QuerySet[Puzzle]:
    return puzzles_of(player).filter(solved_at=None).order_by("due_at", "id")


def due_puzzles(player: Player | None) -> QuerySet[Puzzle]:
    return unsolved_puzzles(player).filter(due_at__lte=timezone.now())


def puzzle_for(player: Player | None, puzzle_id: int) -> Puzzle:
    """The player's puzzle. Raises `Http404` alike for another's and for none."""
    if puzzle := puzzles_of(player).filter(id=puzzle_id).select_related("game").first():
        return puzzle
    raise Http404("You have no such puzzle.")


@transaction.atomic
def answer_puzzle(puzzle: Puzzle, move: Move) -> None:
    """Record an answer. Only the first one since the puzzle fell due counts.

    Raises `IllegalMove`, also for a move that changes nothing.
    """
    judgement = judge(puzzle, move)
    if judgement.changes_nothing:
        raise IllegalMove(CHANGES_NOTHING)
    now = timezone.now()
    row = Puzzle.objects.filter(id=puzzle.id)
    row.update(last_answer=str(move))
    due = row.filter(solved_at=None, due_at__lte=now)
    if judgement.is_right:
        due.update(solved_at=now)
    else:
        rest = RESTS[min(puzzle.misses, len(RESTS) - 1)]
        due.update(misses=puzzle.misses + 1, due_at=now + rest)


def put_off(puzzle: Puzzle) -> None:
    """Send a puzzle to the back of the queue."""
    now = timezone.now()
    Puzzle.objects.filter(id=puzzle.id, due_at__lte=now).update(due_at=now)


@register.inclusion_tag("learning/menu_badge.html")
def puzzle_count(player: Player | None) -> dict[str, int]:
    """A badge with the number of puzzles due. It is brought up to date when it comes into view."""
    return {"due": due_puzzles(player or None).count()}
