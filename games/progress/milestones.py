"""Ranks, milestones, and what a win has newly earned."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext, pgettext_lazy

from games.engine.deals import DEAL_TABLE
from games.models import Progress
from games.progress.unlocks import LOOKS


class Rank(NamedTuple):
    code: str
    lazy_name: Promise
    solved: int

    @property
    def name(self) -> str:
        return str(self.lazy_name)


RANKS = (
    Rank("novice", pgettext_lazy("player rank", "Novice"), 0),
    Rank("apprentice", pgettext_lazy("player rank", "Apprentice"), 10),
    Rank("journeyman", pgettext_lazy("player rank", "Journeyman"), 25),
    Rank("master", pgettext_lazy("player rank", "Master"), 50),
    Rank("grandmaster", pgettext_lazy("player rank", "Grandmaster"), len(DEAL_TABLE)),
)


def rank_for(solved: int) -> Rank:
    return next(rank for rank in reversed(RANKS) if solved >= rank.solved)


def next_rank(solved: int) -> Rank | None:
    return next((rank for rank in RANKS if solved < rank.solved), None)


class Milestone(NamedTuple):
    name: str
    description: str
    is_reached: bool


def milestones_of(progress: Progress) -> list[Milestone]:
    words = {
        "first_win": (gettext("First win"), gettext("Send all 52 cards home.")),
        "steady_light": (
            # Translators: The name of a badge, for a win in which the light never turned red.
            gettext("Steady light"),
            gettext("Win with the light on, without ever reaching a lost position."),
        ),
        "in_the_dark": (
            # Translators: The name of a badge, for a win with the light off and no hint.
            gettext("In the dark"),
            gettext("Win with the light off and no hint."),
        ),
        "week_of_dailies": (gettext("A week of dailies"), gettext("Reach a 7-day daily streak.")),
        "month_of_dailies": (
            gettext("A month of dailies"),
            gettext("Reach a 30-day daily streak."),
        ),
    }
    return [Milestone(*words[code], is_reached) for code, is_reached in _reached(progress).items()]


def _reached(progress: Progress) -> dict[str, bool]:
    return {
        "first_win": progress.won > 0,
        "steady_light": progress.steady_lights > 0,
        "in_the_dark": progress.dark_wins > 0,
        "week_of_dailies": progress.longest_daily_streak >= 7,
        "month_of_dailies": progress.longest_daily_streak >= 30,
    }


def firsts_between(before: Progress, after: Progress) -> list[dict[str, str]]:
    """The records, milestones, rank and looks that are new, as codes for `Result.firsts`."""
    rank = rank_for(after.table_solved)
    reached_before = _reached(before)
    codes = {
        "record": _records_between(before, after),
        "milestone": [
            code
            for code, is_reached in _reached(after).items()
            if is_reached and not reached_before[code]
        ],
        "rank": [rank.code] if rank != rank_for(before.table_solved) else [],
        "unlock": [
            look.code for look in LOOKS if look.is_unlocked(after) and not look.is_unlocked(before)
        ],
    }
    return [{"kind": kind, "name": code} for kind in codes for code in codes[kind]]


def _records_between(before: Progress, after: Progress) -> list[str]:
    if not before.won:  # A first win has nothing to beat.
        return []
    broken = {
        "best_time": after.best_seconds != before.best_seconds,
        "fewest_moves": after.fewest_moves != before.fewest_moves,
        "longest_win_streak": after.longest_win_streak > before.longest_win_streak,
    }
    return [code for code, is_broken in broken.items() if is_broken]
