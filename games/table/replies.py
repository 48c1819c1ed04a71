"""Answers to an open table."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import ParamSpec

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect

from core.web.refusals import in_words
from games.models import Game
from games.play.branches import successor_of
from games.table.forms import Malformed

P = ParamSpec("P")


def way_onward(request: HttpRequest, game: Game) -> str | None:
    """The address of the game that followed one which was left. Its page will say why."""
    newer = successor_of(game)
    if newer is None:
        return None
    text = gettext(
        "You started this game, or went on with it, in another tab or on another device."
    )
    messages.info(request, text)
    return reverse("game", args=[newer.id])


def to_the_daily(number: int) -> HttpResponse:
    """For an unsaved game whose deal has become an open daily."""
    return HttpResponseClientRedirect(reverse("deal", args=[number]), status=HTTPStatus.CONFLICT)


def refuses_malformed(view: Callable[P, HttpResponse]) -> Callable[P, HttpResponse]:
    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(*args, **kwargs)
        except Malformed as problem:
            return in_words(str(problem), HTTPStatus.BAD_REQUEST)

    return guarded
