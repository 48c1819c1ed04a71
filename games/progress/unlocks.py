"""Card backs and tables, and what each takes."""

from dataclasses import dataclass
from enum import StrEnum

from django.template.defaultfilters import pluralize

from accounts.models import Player
from games.engine.deals import DEAL_TABLE
from games.models import Progress
from games.totals import progress_of


class Measure(StrEnum):
    """A total in `Progress` that never falls, so that no unlock is ever taken away."""

    STARS = "stars"
    STREAK = "longest_daily_streak"
    DEAL_TABLE = "table_solved"


@dataclass(frozen=True, slots=True)
class Look:
    kind: str
    key: str
    need: int = 0
    measure: Measure = Measure.STARS

    @property
    def name(self) -> str:
        return self.key.title()

    @property
    def full_name(self) -> str:
        return f"{self.name} {'card back' if self.kind == 'back' else 'table'}"

    @property
    def requirement(self) -> str:
        return {
            Measure.STARS: f"{self.need} stars",
            Measure.STREAK: f"{self.need}-day daily streak",
            Measure.DEAL_TABLE: "Deal table complete",
        }[self.measure]

    def is_unlocked(self, progress: Progress) -> bool:
        total: int = getattr(progress, self.measure)
        return total >= self.need


BACKS = (
    Look("back", "classic"),
    Look("back", "aurora", 5),
    Look("back", "tide", 15),
    Look("back", "ember", 7, Measure.STREAK),
    Look("back", "crown", len(DEAL_TABLE), Measure.DEAL_TABLE),
)
TABLES = (
    Look("table", "classic"),
    Look("table", "emerald", 10),
    Look("table", "plum", 25),
    Look("table", "dawn", 45),
    Look("table", "aurora", 30, Measure.STREAK),
)
LOOKS = BACKS + TABLES


@dataclass(frozen=True, slots=True)
class LookProgress:
    look: Look
    have: int
    is_unlocked: bool

    @property
    def need(self) -> int:
        return self.look.need

    @property
    def remaining(self) -> str:
        left = self.need - self.have
        return {
            Measure.STARS: f"{left} more star{pluralize(left)}",
            Measure.STREAK: f"{left} more dail{pluralize(left, 'y,ies')} in a row",
            Measure.DEAL_TABLE: f"{left} more table deal{pluralize(left)}",
        }[self.look.measure]


def unlocked_looks(player: Player | None) -> frozenset[Look]:
    progress = progress_of(player)
    return frozenset(look for look in LOOKS if look.is_unlocked(progress))


def looks_with_progress(player: Player | None) -> list[LookProgress]:
    return looks_in(progress_of(player))


def looks_in(progress: Progress) -> list[LookProgress]:
    # What is left to do depends on the streak that is running, not on the longest.
    have = {
        Measure.STARS: progress.stars,
        Measure.STREAK: progress.current_daily_streak,
        Measure.DEAL_TABLE: progress.table_solved,
    }
    return [
        LookProgress(look, look.need, is_unlocked=True)
        if look.is_unlocked(progress)
        else LookProgress(look, have[look.measure], is_unlocked=False)
        for look in LOOKS
    ]


def next_unlock(progress: Progress) -> LookProgress | None:
    """The locked look that is nearest to being earned."""
    locked = (look for look in looks_in(progress) if not look.is_unlocked)
    return min(locked, key=lambda look: (-look.have / look.need, look.need), default=None)
