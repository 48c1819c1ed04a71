"""Card backs and tables, and what each takes."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext, ngettext, pgettext_lazy

from accounts.models import Player
from games.engine.deals import DEAL_TABLE
from games.models import Progress
from games.totals import progress_of

_NAMES = {
    "classic": pgettext_lazy("name of a card back or table", "Classic"),
    "aurora": pgettext_lazy("name of a card back or table", "Aurora"),
    "tide": pgettext_lazy("name of a card back or table", "Tide"),
    "ember": pgettext_lazy("name of a card back or table", "Ember"),
    "crown": pgettext_lazy("name of a card back or table", "Crown"),
    "emerald": pgettext_lazy("name of a card back or table", "Emerald"),
    "plum": pgettext_lazy("name of a card back or table", "Plum"),
    "dawn": pgettext_lazy("name of a card back or table", "Dawn"),
}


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
    def code(self) -> str:
        return f"{self.kind}_{self.key}"

    @property
    def name(self) -> str:
        return str(_NAMES[self.key])

    @property
    def full_name(self) -> str:
        if self.kind == "back":
            # Translators: A design for the backs of the cards. The name is a title, such as Tide.
            return gettext("%(name)s card back") % {"name": self.name}
        # Translators: A colour for the playing surface. The name is a title, such as Emerald.
        return gettext("%(name)s table") % {"name": self.name}

    @property
    def requirement(self) -> str:
        match self.measure:
            case Measure.STARS:
                text = ngettext("%(count)s star", "%(count)s stars", self.need)
            case Measure.STREAK:
                text = ngettext(
                    "%(count)s-day daily streak", "%(count)s-day daily streak", self.need
                )
            case Measure.DEAL_TABLE:
                # Translators: What unlocks a card back: winning all of deals 1 to 100.
                return gettext("Deal table complete")
        return text % {"count": self.need}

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
        match self.look.measure:
            case Measure.STARS:
                # Translators: Still needed to unlock a card back or a table.
                text = ngettext("%(count)s more star", "%(count)s more stars", left)
            case Measure.STREAK:
                # Translators: Still needed to unlock a card back or a table.
                text = ngettext(
                    "%(count)s more daily in a row", "%(count)s more dailies in a row", left
                )
            case Measure.DEAL_TABLE:
                # Translators: Still to win, of deals 1 to 100.
                text = ngettext("%(count)s more table deal", "%(count)s more table deals", left)
        return text % {"count": left}

    @property
    def goal(self) -> str:
        """What is `remaining`, and for which look."""
        left = self.need - self.have
        match self.look.measure, self.look.kind:
            case Measure.STARS, "back":
                text = ngettext(
                    "%(count)s more star for the %(name)s card back",
                    "%(count)s more stars for the %(name)s card back",
                    left,
                )
            case Measure.STARS, "table":
                text = ngettext(
                    "%(count)s more star for the %(name)s table",
                    "%(count)s more stars for the %(name)s table",
                    left,
                )
            case Measure.STREAK, "back":
                text = ngettext(
                    "%(count)s more daily in a row for the %(name)s card back",
                    "%(count)s more dailies in a row for the %(name)s card back",
                    left,
                )
            case Measure.STREAK, "table":
                text = ngettext(
                    "%(count)s more daily in a row for the %(name)s table",
                    "%(count)s more dailies in a row for the %(name)s table",
                    left,
                )
            case Measure.DEAL_TABLE, "back":
                text = ngettext(
                    "%(count)s more table deal for the %(name)s card back",
                    "%(count)s more table deals for the %(name)s card back",
                    left,
                )
            case _:
                raise NotImplementedError(f"{self.look} needs a sentence.")
        return text % {"count": left, "name": self.look.name}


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
