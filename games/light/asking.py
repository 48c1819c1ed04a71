"""Asking workers about one position, and remembering that on its row."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from core.db import rows
from core.jobs import Fate, enqueue_and_wait, is_awaited, keep_asking
from games.engine.verdicts import Polish
from games.light import jobs
from games.light.findings import COUNT_POLISH
from games.models import Assessed, Step

Job = Callable[[int, bool, int], None]


@dataclass(frozen=True, slots=True)
class Work:
    """One kind of work, its jobs, and how long to wait before taking a job for lost."""

    name: str
    for_step: Job
    for_opening: Job
    polish: Polish
    patience: timedelta


CHECK = Work("check", jobs.check_step, jobs.check_opening, COUNT_POLISH, timedelta(seconds=3))
VERDICT = Work("verdict", jobs.check_step, jobs.check_opening, Polish.NONE, timedelta(seconds=3))
DEEPER = Work("deeper", jobs.improve_step, jobs.improve_opening, COUNT_POLISH, timedelta(minutes=2))


@dataclass(frozen=True, slots=True)
class Asking:
    """`subject` is what the row's jobs take: a step's id, or a deal's number."""

    row: Assessed
    subject: int
    auto_play: bool

    def awaits(self, *kinds: Work) -> bool:
        """Whether one of these was asked for so lately that it may yet come."""
        return any(is_awaited(self._asked_at(work), work.patience) for work in kinds)

    def ask_and_wait(self, work: Work) -> Fate:
        """Call `note` if the answer has not come with that. It nearly always has."""
        return enqueue_and_wait(self._job(work), self.subject, self.auto_play, work.polish.value)

    def keep_asking(self, work: Work) -> bool:
        """Queue the job unless it is on its way. Returns whether an answer can be expected."""
        return keep_asking(
            self._job(work),
            self.subject,
            self.auto_play,
            work.polish.value,
            asked_at=self._asked_at(work),
            patience=work.patience,
            note=partial(self.note, work),
        )

    def note(self, work: Work, now: datetime) -> None:
        self.row.asked_for, self.row.asked_at = self._label(work), now
        rows.save(self.row, "asked_for", "asked_at")

    def _job(self, work: Work) -> Job:
        return work.for_step if isinstance(self.row, Step) else work.for_opening

    def _asked_at(self, work: Work) -> datetime | None:
        return self.row.asked_at if self.row.asked_for == self._label(work) else None

    def _label(self, work: Work) -> str:
        """A job for one auto-play setting is no answer for the other."""
        return f"{work.name}:{self.auto_play:d}"
