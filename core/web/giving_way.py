"""On a crowded server, polls are turned away so that moves are not."""

import time
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import ParamSpec

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from core.crowding import Pressure, count_request, pressure
from core.web import Handler
from core.web.refusals import in_words

P = ParamSpec("P")


def count_the_crowd(get_response: Handler) -> Handler:
    """Must come after the static files' middleware: those come in bursts, and cost little."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        began = time.monotonic()
        response = get_response(request)
        count_request(time.monotonic() - began)
        return response

    return respond


def gives_way(view: Callable[P, HttpResponse]) -> Callable[P, HttpResponse]:
    """For a view that its page asks again by itself. A 503 would make the table go offline."""

    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if pressure() < Pressure.CROWDED:
            return view(*args, **kwargs)
        response = in_words(
            _("The server is busy. Please try again."), HTTPStatus.TOO_MANY_REQUESTS
        )
        response["Retry-After"] = 1
        return response

    return guarded
