"""Messages that a device keeps until they are dismissed, perhaps days later.

They are sent and stored in English, as their key, and the page that shows one translates it. So
static/js/kept_words.js must list each.
"""

from typing import Any

from django.utils import translation

from games.models import Game
from games.play.branches import is_kept_for_the_daily
from games.play.commands import GAME_OVER
from games.play.errors import MOVED_ON
from games.play.uploads import NOTHING_TO_FOLLOW, TOO_LATE
from games.wording import WHY_UNRANKED

WON_ELSEWHERE = (
    "This game had already been won on another device, and counts once. "
    "The moves made here are kept in your history."
)
KEPT_FOR_THE_DAILY = (
    "That deal is a daily deal that you have yet to finish, so the game played "
    "offline was set aside. It is kept in your history."
)
# The refusals that moves made offline meet in ordinary play.
CAUSES = (GAME_OVER, MOVED_ON, NOTHING_TO_FOLLOW, TOO_LATE)


def what_became_of(game: Game) -> str:
    if game.status == Game.Status.SET_ASIDE:
        if game.was_won_elsewhere():
            return WON_ELSEWHERE
        if is_kept_for_the_daily(game):
            return KEPT_FOR_THE_DAILY
    return why_unranked(game.unranked) if game.unranked == Game.Unranked.LATE_DAILY else ""


def about_the_time(doubt: str) -> dict[str, Any]:
    if not doubt:
        return {}
    return {"word": f"{doubt} {why_unranked(Game.Unranked.DOUBTFUL)}", "isDoubted": True}


def about_the_refusal(notice: str) -> dict[str, Any]:
    """`notice` is shown now, and `cause` kept. One that is not in `CAUSES` is kept as worded."""
    cause = next((each for each in CAUSES if translation.gettext(each) == notice), notice)
    return {"notice": notice, "cause": cause}


def why_unranked(reason: str) -> str:
    with translation.override(None):
        return str(WHY_UNRANKED[reason])
