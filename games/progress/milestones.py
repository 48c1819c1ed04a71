"""Ranks, milestones, and what a win has newly earned."""

from typing import NamedTuple

from games.engine.deals import DEAL_TABLE
from games.models import Progress
from games.progress.unlocks import LOOKS


class Rank(NamedTuple):
    name: str
    solved: int


RANKS = (
    Rank("Novice", 0),
    Rank("Apprentice", 10),
    Rank("Journeyman", 25),
    Rank("Master", 50),
    Rank("Grandmaster", len(DEAL_TABLE)),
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
    return [
        Milestone("First win", "Send all 52 cards home.", progress.won > 0),
        Milestone(
            "Steady light",
            "Win with the light on, without ever reaching a lost position.",
            progress.steady_lights > 0,
        ),
        Milestone("In the dark", "Win with the light off and no hint.", progress.dark_wins > 0),
        Milestone(
            "A week of dailies", "Reach a 7-day daily streak.", progress.longest_daily_streak >= 7
        ),
        Milestone(
            "A month of dailies",
            "Reach a 30-day daily streak.",
            progress.longest_daily_streak >= 30,
        ),
    ]


def firsts_between(before: Progress, after: Progress) -> list[dict[str, str]]:
    """The records, milestones, rank and looks that are new, as `Result.firsts` keeps them."""
    rank = rank_for(after.table_solved)
    names = {
        "record": _records_between(before, after),
        "milestone": [
            new.name
            for old, new in zip(milestones_of(before), milestones_of(after), strict=True)
            if new.is_reached and not old.is_reached
        ],
        "rank": [rank.name] if rank != rank_for(before.table_solved) else [],
        "unlock": [
            look.full_name
            for look in LOOKS
            if look.is_unlocked(after) and not look.is_unlocked(before)
        ],
    }
    return [{"kind": kind, "name": name} for kind in names for name in names[kind]]


def _records_between(before: Progress, after: Progress) -> list[str]:
    if not before.won:  # A first win has nothing to beat.
        return []
    broken = {
        "Best time": after.best_seconds != before.best_seconds,
        "Fewest moves": after.fewest_moves != before.fewest_moves,
        "Longest win streak": after.longest_win_streak > before.longest_win_streak,
    }
    return [name for name, is_broken in broken.items() if is_broken]
