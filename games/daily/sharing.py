"""What Share sends: figures and a link, which never give a daily's cards away."""

from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils.dateformat import format as format_date

from games.daily.deals import open_dailies
from games.models import Result
from games.wording import clock_time


class Share(NamedTuple):
    text: str
    path: str


def share_of(result: Result, day: date | None, streak: int) -> Share:
    """The message for a win, which was the daily of `day` if that is given."""
    figures = [
        "★" * result.stars + "☆" * (3 - result.stars),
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
    return Share(f"{title}\n{' · '.join(figures)}", path)
