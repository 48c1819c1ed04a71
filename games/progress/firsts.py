"""The codes in `Result.firsts`, and the English that was stored before there were codes.

The export still gives the English, and an earlier version writes it until its process has stopped.
"""

from collections.abc import Mapping
from typing import Any

ENGLISH = {
    ("record", "best_time"): "Best time",
    ("record", "fewest_moves"): "Fewest moves",
    ("record", "longest_win_streak"): "Longest win streak",
    ("milestone", "first_win"): "First win",
    ("milestone", "steady_light"): "Steady light",
    ("milestone", "in_the_dark"): "In the dark",
    ("milestone", "week_of_dailies"): "A week of dailies",
    ("milestone", "month_of_dailies"): "A month of dailies",
    ("rank", "novice"): "Novice",
    ("rank", "apprentice"): "Apprentice",
    ("rank", "journeyman"): "Journeyman",
    ("rank", "master"): "Master",
    ("rank", "grandmaster"): "Grandmaster",
    ("unlock", "back_aurora"): "Aurora card back",
    ("unlock", "back_tide"): "Tide card back",
    ("unlock", "back_ember"): "Ember card back",
    ("unlock", "back_crown"): "Crown card back",
    ("unlock", "table_emerald"): "Emerald table",
    ("unlock", "table_plum"): "Plum table",
    ("unlock", "table_dawn"): "Dawn table",
    ("unlock", "table_aurora"): "Aurora table",
}
_CODES = {(kind, english): code for (kind, code), english in ENGLISH.items()}

Firsts = list[dict[str, Any]]


def in_codes(firsts: Firsts) -> Firsts:
    return _renamed(firsts, _CODES)


def in_english(firsts: Firsts) -> Firsts:
    return _renamed(firsts, ENGLISH)


def _renamed(firsts: Firsts, names: Mapping[tuple[str, str], str]) -> Firsts:
    """A name that is not known stays as it is."""
    return [
        first | {"name": names.get((first["kind"], first["name"]), first["name"])}
        for first in firsts
    ]
