"""For those who wait on a job: a job can be lost, so each poll may have to ask for it again."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone

from core.jobs.backend import Arguments, enqueue, workers_answer
from core.jobs.registry import job_for


def is_awaited(asked_at: datetime | None, patience: timedelta) -> bool:
    # On both sides of now, as the clock may have stepped back.
    return asked_at is not None and abs(timezone.now() - asked_at) < patience


def keep_asking(
    function: Callable[[*Arguments], object],
    *arguments: *Arguments,
    asked_at: datetime | None,
    patience: timedelta,
    note: Callable[[datetime], object],
) -> bool:
    """Queue a job unless it is still awaited, and have `note` store the next `asked_at`.

    Returns whether an answer can be expected.
    """
    if not is_awaited(asked_at, patience):
        if not enqueue(function, *arguments):
            return False
        note(timezone.now())
    return workers_answer(job_for(function).queue)
