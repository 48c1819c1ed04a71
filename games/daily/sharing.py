"""What Share sends: figures, squares and a link, which never give a daily's cards away."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from core.languages.formats import date_as, listed, number
from games.daily.deals import open_dailies
from games.daily.light_strip import Square, strip_of
from games.models import Game, Result
from games.wording import clock_time


class Share(NamedTuple):
    text: str
    path: str
    strip: list[Square]

    @property
    def spoken_strip(self) -> str:
        return listed(square.spoken for square in self.strip)


def share_of(game: Game, result: Result, streak: int) -> Share:
    """The message for a win. `streak` is the daily streak as that win left it."""
    day, strip = game.daily_date, strip_of(game)
    figures = [
        "★" * result.stars + "☆" * (3 - result.stars),
        ngettext("%(count)s point", "%(count)s points", result.score)
        % {"count": number(result.score)},
        clock_time(result.seconds),
        ngettext("%(count)s move", "%(count)s moves", result.moves) % {"count": result.moves},
    ]
    if day and streak:
        days = ngettext("%(count)s-day streak", "%(count)s-day streak", streak)
        figures.append(days % {"count": streak})
    # An open daily's number would give its cards away, also after practice.
    if shown_day := day or open_dailies().get(result.deal_number):
        if day:
            title = gettext("FreeCell daily, %(date)s")
        else:
            title = gettext("FreeCell daily, %(date)s (practice)")
        title %= {"date": date_as(shown_day, "date")}
        path = reverse("daily_on", args=[shown_day])
    else:
        title = gettext("FreeCell deal %(number)s") % {"number": result.deal_number}
        path = reverse("deal", args=[result.deal_number])
    lines = [title, " · ".join(figures), "".join(square.emoji for square in strip)]
    return Share("\n".join(filter(None, lines)), path, strip)
