"""A player's queue of puzzles."""

from collections import Counter
from datetime import timedelta

from django import template
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from core.languages.formats import sentences
from games.daily.deals import open_dailies
from games.daily.secrecy import Withheld, may_study, wait_to_study
from games.daily.waits import Reader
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
    on_dailies = player.games.filter(deal_number__in=open_dailies())
    withheld = [game for game in on_dailies if not may_study(game, player)]
    return _ready_puzzles(player).exclude(game__in=withheld)


def withheld_notices(reader: Reader) -> list[str]:
    """What open dailies keep out of the reader's queue, and until when."""
    if reader.player is None:
        return []
    unsolved = _ready_puzzles(reader.player).filter(
        solved_at=None, game__deal_number__in=open_dailies()
    )
    waits = (wait_to_study(each.game, reader.player) for each in unsolved.select_related("game"))
    counts = Counter(wait.words_for(reader) for wait in waits if wait)
    return [sentences(_held_back(number), until) for until, number in sorted(counts.items())]


def unsolved_puzzles(player: Player | None) -> QuerySet[Puzzle]:
    return puzzles_of(player).filter(solved_at=None).order_by("due_at", "id")


def due_puzzles(player: Player | None) -> QuerySet[Puzzle]:
    return unsolved_puzzles(player).filter(due_at__lte=timezone.now())


def puzzle_for(player: Player | None, puzzle_id: int) -> Puzzle:
    """The player's puzzle. Raises `Withheld`, or `Http404` alike for another's and for none."""
    puzzle = player and _ready_puzzles(player).filter(id=puzzle_id).select_related("game").first()
    if not puzzle:
        raise Http404("You have no such puzzle.")
    if wait := wait_to_study(puzzle.game, player):
        why = gettext(
            "This puzzle is held back, because it is from a daily deal that is still open."
        )
        raise Withheld(why, wait, player)
    return puzzle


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


def _ready_puzzles(player: Player) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(game__player=player, due_at__isnull=False)


def _held_back(number: int) -> str:
    return ngettext(
        "One puzzle is held back, because it is from a daily deal that is still open.",
        "%(count)s puzzles are held back, because they are from a daily deal that is still open.",
        number,
    ) % {"count": number}
