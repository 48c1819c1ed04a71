"""A deal's par, difficulty and shortest known line: from the catalogue, or else from a worker."""

import secrets
from collections.abc import Container
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db.models import Q

from core.db import rows
from core.jobs import Queue, job, keep_asking
from games.engine import catalogue
from games.engine.catalogue import Difficulty
from games.engine.deals import deal
from games.engine.moves import Line, format_line, parse_line
from games.engine.verdicts import Verdict
from games.models import Deal

STOCK_OF_EACH = 5
PATIENCE = timedelta(seconds=30)


class DealFacts(NamedTuple):
    """While `pending`, `ask_for_facts` may fill in what is missing. A lost deal has neither."""

    par: int | None = None
    difficulty: Difficulty | None = None
    pending: bool = False


def facts_of(number: int | None) -> DealFacts:
    """The facts of a deal. A pasted board, which has no number, has none."""
    if number is None:
        return DealFacts()
    if entry := catalogue.entry(number):
        return DealFacts(entry.par, Difficulty.for_cells(entry.cells))
    deal = Deal.objects.filter(number=number).first() or Deal()
    difficulty = None if deal.fewest_cells is None else Difficulty.for_cells(deal.fewest_cells)
    return DealFacts(deal.par, difficulty, pending=not deal.studied)


def par_of(number: int | None) -> int | None:
    return facts_of(number).par


def difficulty_of(number: int | None) -> Difficulty | None:
    return facts_of(number).difficulty


def random_deal(difficulty: Difficulty | None = None, *, avoid: Container[int] = ()) -> int:
    """A deal that the solver has won."""
    numbers = catalogue.numbers(difficulty)
    while (number := secrets.choice(numbers)) in avoid:
        pass
    return number


def stock_of_deals(*, avoid: Container[int]) -> list[dict[str, object]]:
    """Deals for a device to draw on offline: first some of any difficulty, then some of each."""
    asked_for = [None] * 4 * STOCK_OF_EACH + [*Difficulty] * STOCK_OF_EACH
    numbers = dict.fromkeys(random_deal(difficulty, avoid=avoid) for difficulty in asked_for)
    return [
        {"deal": number, "par": par_of(number), "difficulty": difficulty_of(number)}
        for number in numbers
    ]


def shortest_line(number: int) -> Line:
    """The shortest line that the solver has found, with auto-play on. Empty if there is none."""
    deal = Deal.objects.filter(number=number).first()
    return parse_line(deal.shortest_line) if deal else ()


def record_line(number: int, line: Line) -> None:
    """Keep a line that wins the deal with auto-play on, if it is the shortest so far."""
    Deal.objects.get_or_create(number=number)
    beaten = Q(shortest_moves=None) | Q(shortest_moves__gt=len(line))
    Deal.objects.filter(beaten, number=number).update(
        shortest_line=format_line(line), shortest_moves=len(line)
    )


def ask_for_facts(number: int) -> None:
    """Have a worker study a deal whose facts are pending, unless one has just been asked."""
    row, _ = Deal.objects.get_or_create(number=number)
    if not row.studied:
        note = partial(rows.assign, row, "asked_at")
        keep_asking(study_deal, number, asked_at=row.asked_at, patience=PATIENCE, note=note)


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
