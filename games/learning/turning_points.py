"""Making puzzles from a finished game's losing moves. For workers only."""

from collections.abc import Callable

from django.utils import timezone

from games.engine.moves import Move
from games.engine.position import Position
from games.engine.rules import legal_moves, play
from games.engine.verdicts import Polish, Verdict
from games.learning.outlooks import Outlook
from games.light import settle_game, settle_position
from games.models import Game, Puzzle, Review
from games.packs import steps_of


def advance_puzzles(review: Review, time_is_up: Callable[[], bool]) -> bool:
    """Do some of the work that is left. Returns whether the game's puzzles are all made."""
    reviews = Review.objects.filter(pk=review.pk)
    if not review.turning_points_listed:
        if not settle_game(review.game, time_is_up):
            return False
        _list_turning_points(review.game)
        reviews.update(turning_points_listed=True)
    unexamined = review.game.puzzles.filter(outlooks__isnull=True).order_by("id")
    while puzzle := unexamined.first():
        _examine(puzzle)
        if time_is_up():
            return False
    reviews.update(puzzles_are_ready=True)
    return True


def _list_turning_points(game: Game) -> None:
    steps, puzzles = steps_of(game), dict[str, Puzzle]()
    lost = steps.values("parent_id", "auto_play", "move", "depth", verdict=Verdict.LOST)
    parents = {parent for parent, *_ in lost if parent}
    boards = dict(steps.values("id", "board", id__in=parents, verdict=Verdict.WINNABLE))
    for parent, auto_play, move, depth in lost:
        if (board := boards.get(parent)) and (key := Position.parse(board).key) not in puzzles:
            details = {"auto_play": auto_play, "losing_move": move, "move_number": depth}
            puzzles[key] = Puzzle(game=game, key=key, board=board, **details)
    theirs = Puzzle.objects.filter(game__player=game.player_id, key__in=puzzles)
    known = set(theirs.values_list("key", flat=True))
    new = [puzzle for key, puzzle in puzzles.items() if key not in known]
    Puzzle.objects.bulk_create(new, batch_size=500, ignore_conflicts=True)


def _examine(puzzle: Puzzle) -> None:
    unexamined = Puzzle.objects.filter(id=puzzle.id, outlooks__isnull=True)
    outlooks = _fair_outlooks(puzzle.position, auto_play=puzzle.auto_play)
    if outlooks is None:
        unexamined.delete()
    else:
        stored = {str(move): outlook.as_json() for move, outlook in outlooks.items()}
        unexamined.update(outlooks=stored, due_at=timezone.now())


def _fair_outlooks(position: Position, *, auto_play: bool) -> dict[Move, Outlook] | None:
    """The outlook after each move, unless one is unknown, or none or over half survive."""
    outcomes = _outcomes(position, auto_play=auto_play)
    outlooks: dict[Move, Outlook] = {}
    survivors = []
    for move, after in outcomes.items():
        outlooks[move] = _outlook(after, auto_play, Polish.NONE)
        if outlooks[move].is_winnable:
            survivors.append(move)
        if outlooks[move].verdict == Verdict.UNKNOWN or 2 * len(survivors) > len(outcomes):
            return None
    for move in survivors:
        outlooks[move] = _outlook(outcomes[move], auto_play, Polish.QUICK)
    return outlooks if survivors else None


def _outcomes(position: Position, *, auto_play: bool) -> dict[Move, Position]:
    """One move for each position in reach. Which empty cell or column it takes is no choice."""
    seen, outcomes = {position.key}, {}
    for move in legal_moves(position):
        after = play(position, move, auto_play=auto_play).position
        if after.key not in seen:
            seen.add(after.key)
            outcomes[move] = after
    return outcomes


def _outlook(position: Position, auto_play: bool, polish: Polish) -> Outlook:
    if position.is_won:
        return Outlook(Verdict.WINNABLE, auto_play=auto_play)
    return Outlook.of(settle_position(position, auto_play=auto_play, polish=polish, deep=True))
