"""Answers for requests that cannot be served just now. Scripts get words; people get a page."""

import sys

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views import defaults

from core.web import HtmxRequest

OUTAGE_RETRY_SECONDS = 2


def too_many(request: HtmxRequest, reason: str, retry_after: int) -> HttpResponse:
    """The reason is a whole sentence."""
    if _wants_a_page(request):
        response = render(request, "429.html", {"retry_after": retry_after}, status=429)
    else:
        # Translators: The reason is a whole sentence, such as “Too many attempts.”
        text = ngettext(
            "%(reason)s Please try again in %(count)s second.",
            "%(reason)s Please try again in %(count)s seconds.",
            retry_after,
        )
        response = in_words(text % {"reason": reason, "count": retry_after}, 429)
    response["Retry-After"] = retry_after
    return response


def too_many_this_minute(request: HtmxRequest) -> HttpResponse:
    return too_many(request, _("Too many attempts."), 60)


def too_large(request: HttpRequest) -> HttpResponse:
    """Only a person sends a file, so that gets a page."""
    if request.META.get("CONTENT_TYPE", "").startswith("multipart/form-data"):
        return too_large_page(request)
    text = _("That is too large: a request can be %(kilobytes)s KB at most.")
    return in_words(text % {"kilobytes": _most_kilobytes()}, 413)


def too_large_page(_request: HttpRequest) -> HttpResponse:
    """It knows no visitor, as it may be made before their cookies are read."""
    return HttpResponse(render_to_string("413.html", {"kilobytes": _most_kilobytes()}), status=413)


def server_error(request: HtmxRequest) -> HttpResponse:
    """A 500, or a 503 if the database is away: then the same request will work again soon."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    if _wants_a_page(request):
        response: HttpResponse = defaults.server_error(request)
        response.status_code = 503
    else:
        text = _("The server cannot reach its database. Please try again shortly.")
        response = in_words(text, 503)
    response["Retry-After"] = OUTAGE_RETRY_SECONDS
    return response


def in_words(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def _most_kilobytes() -> int:
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024


def _wants_a_page(request: HtmxRequest) -> bool:
    return not request.htmx and "text/html" in request.headers.get("Accept", "")
