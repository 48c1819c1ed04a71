"""What Share sends: figures, squares and a link, which never give a daily's cards away."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.dateformat import format as format_date

from games.daily.deals import open_dailies
from games.daily.light_strip import Square, strip_of
from games.models import Game, Result
from games.wording import clock_time


class Share(NamedTuple):
    text: str
    path: str
    strip: list[Square]


def share_of(game: Game, result: Result, streak: int) -> Share:
    """The message for a win. `streak` is the daily streak as that win left it."""
    day, strip = game.daily_date, strip_of(game)
    figures = [
        "★" * result.stars + "☆" * (3 - result.stars),
        f"{result.score:,} points",
        clock_time(result.seconds),
        f"{result.moves} moves",
    ]
    if day and streak:
        figures.append(f"{streak}-day streak")
    # An open daily's number would give its cards away, also after practice.
    if shown_day := day or open_dailies().get(result.deal_number):
        title = f"FreeCell daily, {format_date(shown_day, 'j F Y')}{'' if day else ' (practice)'}"
        path = reverse("daily_on", args=[shown_day])
    else:
        title = f"FreeCell deal {result.deal_number}"
        path = reverse("deal", args=[result.deal_number])
    lines = [title, " · ".join(figures), "".join(square.emoji for square in strip)]
    return Share("\n".join(filter(None, lines)), path, strip)
