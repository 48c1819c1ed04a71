"""Answering a request afresh when what it had read was deleted under it.

A player can be deleted, or merged into an account, between any two queries of another request.
That request's transaction then fails whole, and a second go finds things as they now are. A fault
that is no race fails twice, and is a 500 as usual.
"""

import logging
from functools import wraps

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseServerError

from core.web import Handler

logger = logging.getLogger(__name__)

_HAS_LOST = "core.has_lost_a_race"
_DEADLOCK = "40P01"


class SecondGoMiddleware:
    """Must come before the session's middleware, so that the first go leaves no cookie."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        as_it_came = request.META.copy()
        response = self.get_response(request)
        if _HAS_LOST not in request.META:
            return response
        # Forget who was asking: the visitor and CSRF secret in META, and Django's user.
        request.META.clear()
        request.META.update(as_it_came, **{_HAS_LOST: True})
        vars(request).pop("_cached_user", None)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _give_way(request, error)


def with_a_second_go(handler: Handler) -> Handler:
    """For middleware that writes, since `process_exception` hears only of views."""

    @wraps(handler)
    def respond(request: HttpRequest) -> HttpResponseBase:
        try:
            return handler(request)
        except Exception as error:
            if response := _give_way(request, error):
                return response
            raise

    return respond


def _give_way(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if _HAS_LOST in request.META or not _may_be_a_race(error):
        return None
    logger.warning("Answering a request again after %s", type(error).__qualname__)
    request.META[_HAS_LOST] = True
    return HttpResponseServerError()  # Never sent. With this status the session is not saved.


def _may_be_a_race(error: Exception) -> bool:
    return (
        isinstance(error, ObjectDoesNotExist | IntegrityError)
        or type(error) is DatabaseError  # `save` found no row to update.
        or getattr(error.__cause__, "sqlstate", None) == _DEADLOCK
    )
