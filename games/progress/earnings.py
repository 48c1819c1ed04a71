"""What a win earned, each with the words that explain it."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.engine.scoring import Tally
from games.models import Result
from games.progress.firsts import in_codes
from games.progress.milestones import RANKS
from games.progress.unlocks import LOOKS


class Earning(NamedTuple):
    icon: str
    title: str
    explanation: str = ""
    # The code of the look that it unlocked.
    unlock: str = ""


def earnings_of(tally: Tally, result: Result | None) -> list[Earning]:
    firsts = in_codes(result.firsts) if result else []
    earnings = [each for first in firsts if (each := _earning(first["kind"], first["name"]))]
    if result and result.steady_light:
        explanation = gettext("The light never turned red.")
        earnings.append(Earning("lightbulb", gettext("Steady light"), explanation))
    if tally.in_the_dark:
        explanation = gettext("You won with the light off and no hint.")
        earnings.append(Earning("moon", gettext("In the dark"), explanation))
    return earnings


def _earning(kind: str, code: str) -> Earning | None:
    """What is not a known code is shown as it was stored."""
    match kind:
        case "record":
            return Earning("trophy", _record(code))
        case "rank":
            return _rank(code)
        case "unlock":
            name = next((look.full_name for look in LOOKS if look.code == code), code)
            # Translators: The look is a title, such as "Tide card back".
            return Earning("key-round", gettext("Unlocked: %(look)s") % {"look": name}, unlock=code)
    return _milestone(code)


def _record(code: str) -> str:
    match code:
        case "best_time":
            return gettext("New record: best time")
        case "fewest_moves":
            return gettext("New record: fewest moves")
        case "longest_win_streak":
            return gettext("New record: longest win streak")
    return code


def _rank(code: str) -> Earning:
    # Translators: The rank is a title, such as Apprentice.
    title = gettext("New rank: %(rank)s")
    rank = next((rank for rank in RANKS if rank.code == code), None)
    if rank is None:
        return Earning("trophy", title % {"rank": code})
    explanation = ngettext(
        "You have won %(count)s of deals 1 to 100.",
        "You have won %(count)s of deals 1 to 100.",
        rank.solved,
    )
    return Earning("trophy", title % {"rank": rank.name}, explanation % {"count": rank.solved})


def _milestone(code: str) -> Earning | None:
    match code:
        case "first_win":
            return Earning("flag", gettext("Your first win"))
        case "week_of_dailies":
            # Translators: Seven dailies.
            explanation = gettext("You won seven in a row.")
            return Earning("flag", gettext("A week of dailies"), explanation)
        case "month_of_dailies":
            # Translators: Thirty dailies.
            explanation = gettext("You won thirty in a row.")
            return Earning("flag", gettext("A month of dailies"), explanation)
        case "steady_light" | "in_the_dark":  # shown on every such win, and not only the first
            return None
    return Earning("flag", code)
