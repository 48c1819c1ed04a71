"""What a win earned, each with the words that explain it."""

from typing import NamedTuple

from games.engine.scoring import Tally
from games.models import Result
from games.progress.milestones import RANKS


class Earning(NamedTuple):
    icon: str
    title: str
    explanation: str = ""
    is_unlock: bool = False


# By the names in `Result.firsts`.
_RECORDS = {
    "Best time": Earning("trophy", "New record: best time"),
    "Fewest moves": Earning("trophy", "New record: fewest moves"),
    "Longest win streak": Earning("trophy", "New record: longest win streak"),
}
_MILESTONES = {
    "First win": Earning("flag", "Your first win"),
    "A week of dailies": Earning("flag", "A week of dailies", "You won seven in a row."),
    "A month of dailies": Earning("flag", "A month of dailies", "You won thirty in a row."),
}
_RANKS = {
    name: Earning("trophy", f"New rank: {name}", f"You have won {solved} of deals 1 to 100.")
    for name, solved in RANKS
}
_NAMED = {"record": _RECORDS, "milestone": _MILESTONES, "rank": _RANKS}
# Shown on every such win, and not only on the first, which is a milestone.
_STEADY_LIGHT = Earning("lightbulb", "Steady light", "The light never turned red.")
_IN_THE_DARK = Earning("moon", "In the dark", "You won with the light off and no hint.")


def earnings_of(tally: Tally, result: Result | None) -> list[Earning]:
    earnings = []
    for first in result.firsts if result else ():
        if first["kind"] == "unlock":
            earnings.append(Earning("key-round", f"Unlocked: {first['name']}", is_unlock=True))
        elif earning := _NAMED[first["kind"]].get(first["name"]):
            earnings.append(earning)
    if result and result.steady_light:
        earnings.append(_STEADY_LIGHT)
    if tally.in_the_dark:
        earnings.append(_IN_THE_DARK)
    return earnings
