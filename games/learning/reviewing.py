"""Working out a review, a little at a time. For workers only."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from games.deals import record_line
from games.engine.moves import format_line
from games.engine.verdicts import Polish, Verdict
from games.learning.outlooks import Outlook
from games.learning.story import MOST_WASTEFUL_SHOWN
from games.learning.tree import GameTree, StoredOutlooks, usual_setting
from games.light import Finding, finding_on, settle_position
from games.models import Review, ReviewedStep, Step
from games.packs import Stored, steps_of

MOST_WASTE_CHECKS = 10
STEPS_IN_A_TURN = 200


def advance_review(review: Review, time_is_up: Callable[[], bool]) -> bool:
    """Do some of the work that is left, and store it. Returns whether the review is ready."""
    steps, done = steps_of(review.game), review.steps_done
    if unseen := steps.all(slice(done, done + STEPS_IN_A_TURN)):
        _look_at(unseen, review, steps, time_is_up)
        return False
    return _conclude(review, time_is_up)


def _look_at(
    unseen: list[Step], review: Review, steps: Stored[Step], time_is_up: Callable[[], bool]
) -> None:
    """A turn loads only these steps and their parents, and stores only what it adds."""
    earlier = {step.parent_id for step in unseen if step.parent_id} - {step.id for step in unseen}
    known = _outlooks_so_far(review, step_id__in=earlier)
    if not all(str(step_id) in known for step_id in earlier):
        _start_over(review)
        return
    auto_play = usual_setting([setting for (setting,) in steps.values("auto_play")])
    tree = GameTree(review.game, steps.all(id__in=earlier) + unseen, known, auto_play=auto_play)
    seen = []
    for step in unseen:
        outlook = tree.outlooks[step.id] = _outlook_from(step, tree)
        seen.append(ReviewedStep(review=review, step_id=step.id, outlook=outlook.as_json()))
        if time_is_up():
            break
    with transaction.atomic():
        if _as_it_was_read(review).update(steps_done=review.steps_done + len(seen)):
            ReviewedStep.objects.bulk_create(seen, ignore_conflicts=True)


def _conclude(review: Review, time_is_up: Callable[[], bool]) -> bool:
    """This needs the whole game, but `MOST_WASTE_CHECKS` limits its turns."""
    tree = GameTree.whole(review.game, _outlooks_so_far(review))
    if tree.outlooks.keys() != tree.steps.keys():
        _start_over(review)
        return False
    is_ready = _check_waste(tree, time_is_up)
    shortest_line = _shortest_line(tree) if is_ready else ""
    found = {"outlooks": tree.stored_outlooks(), "shortest_line": shortest_line}
    with transaction.atomic():
        if not _as_it_was_read(review).update(**found, is_ready=is_ready):
            return False
        review.so_far.all().delete()
    return is_ready


def _outlooks_so_far(review: Review, **where: object) -> StoredOutlooks:
    """Read in the order in which they move, in case a second run of the job is moving them."""
    so_far = review.so_far.filter(**where).values_list("step_id", "outlook")
    outlooks = {str(step_id): outlook for step_id, outlook in so_far}
    moved = Review.objects.filter(pk=review.pk).values_list("outlooks", flat=True).first()
    return outlooks | (moved or {})


def _as_it_was_read(review: Review) -> QuerySet[Review]:
    """A job that runs twice must not put back an earlier state."""
    return Review.objects.filter(pk=review.pk, is_ready=False, steps_done=review.steps_done)


def _start_over(review: Review) -> None:
    """The outlooks are not of these steps: the game was unpacked during a turn."""
    Review.start_over(review.game, is_ready=False, steps_done=review.steps_done)


def _outlook_from(step: Step, tree: GameTree) -> Outlook:
    parent = tree.parent(step)
    if step.position.is_won:
        return Outlook(Verdict.WINNABLE, auto_play=tree.auto_play)
    if parent is None:
        return _searched(step, tree, Polish.BEST, deep=True)
    before = tree.outlooks[parent.id]
    if before.is_lost:
        return before
    carried = tree.carried_line(step)
    if carried and len(carried) < len(before.line):
        return Outlook(Verdict.WINNABLE, carried, tree.auto_play)
    # The long search is kept for where it decides whether a move lost the game.
    return _searched(step, tree, Polish.QUICK, deep=before.is_winnable)


def _searched(step: Step, tree: GameTree, polish: Polish, *, deep: bool = False) -> Outlook:
    """The best of what the light found during play, the parent's line, and a search."""
    auto_play = tree.auto_play
    lines = [tree.carried_line(step)]
    known = finding_on(step, auto_play=auto_play)
    for earlier in (known, tree.outlooks.get(step.id)):
        if earlier and earlier.auto_play == auto_play:
            lines.append(earlier.line)
    shortest = min(filter(None, lines), key=len, default=())
    if shortest and not (known and known.line == shortest):
        known = Finding(Verdict.WINNABLE, line=shortest, auto_play=auto_play)
    elif known:
        # Earlier releases marked a hint's line `BEST` to fix it. That must not reach the cache.
        known = replace(known, polish=min(known.polish, Polish.QUICK))
    found = settle_position(
        step.position, auto_play=auto_play, polish=polish, deep=deep, known=known
    )
    if shortest and not 0 < len(found.line) <= len(shortest):
        return Outlook(Verdict.WINNABLE, shortest, auto_play)
    return Outlook.of(found)


def _check_waste(tree: GameTree, time_is_up: Callable[[], bool]) -> bool:
    """Search harder after the moves that seem worst: a poor line is not the player's fault.

    Returns whether the checking is over.
    """
    while True:
        tree.learn_from_what_followed()
        worst = [step for _, step in tree.wasteful_moves()[:MOST_WASTEFUL_SHOWN]]
        suspect = next((step for step in worst if not tree.outlooks[step.id].confirmed), None)
        checks = sum(outlook.confirmed for outlook in tree.outlooks.values())
        if suspect is None or checks >= MOST_WASTE_CHECKS:
            return True
        tree.outlooks[suspect.id] = replace(_searched(suspect, tree, Polish.HINT), confirmed=True)
        if time_is_up():
            return False


def _shortest_line(tree: GameTree) -> str:
    opening = tree.outlooks[tree.root.id]
    if not opening.is_winnable:
        return ""
    found = settle_position(tree.root.position, auto_play=True, polish=Polish.BEST)
    lines = [each.line for each in (found, opening) if each.line and each.auto_play]
    # Only the solver's own line is shared, as the other may be the player's moves in a daily.
    if found.line and found.auto_play and tree.game.deal_number:
        record_line(tree.game.deal_number, found.line)
    shortest = min(lines, key=len, default=())
    return format_line(shortest)
