"""Finding par and difficulty for deals outside the catalogue."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from core.jobs import Queue, enqueue, job
from games.deals.facts import facts_of, par_of, record_line
from games.engine.deals import deal
from games.engine.verdicts import Verdict
from games.models import Deal

ASK_AGAIN_AFTER = timedelta(seconds=30)


def ask_for_facts(number: int) -> None:
    """Have a worker study a deal whose facts are pending, unless one has just been asked."""
    now = timezone.now()
    Deal.objects.get_or_create(number=number)
    # On both sides of now, as the clock may have stepped back.
    due = ~Q(asked_at__range=(now - ASK_AGAIN_AFTER, now + ASK_AGAIN_AFTER))
    if Deal.objects.filter(due, number=number, studied=False).update(asked_at=now):
        enqueue(study_deal, number)


@job(Queue.SLOW)
def study_deal(number: int) -> None:
    from games.engine import solver

    if facts_of(number).pending:
        cells = solver.fewest_cells(deal(number)) if ensure_par(number) else None
        Deal.objects.update_or_create(
            number=number, defaults={"fewest_cells": cells, "studied": True}
        )


def ensure_par(number: int) -> int | None:
    """The deal's par, searching for it if need be. For workers only."""
    from games.engine import solver

    facts = facts_of(number)
    if facts.par is not None or not facts.pending:
        return facts.par
    solution = solver.solve(deal(number))
    if solution.verdict == Verdict.UNKNOWN:
        solution = solver.solve(deal(number), deep=True)
    if solution.verdict != Verdict.WINNABLE:
        return None
    Deal.objects.get_or_create(number=number)
    if solution.auto_play:
        record_line(number, solution.line)
    Deal.objects.filter(number=number, par=None).update(par=len(solution.line))
    return par_of(number)
