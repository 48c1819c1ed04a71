"""Reading a request, and refusing one."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django_htmx.middleware import HtmxDetails

Handler = Callable[[HttpRequest], HttpResponseBase]


class HtmxRequest(HttpRequest):
    """Any request, for the type checker: django-htmx's middleware comes first."""

    htmx: HtmxDetails
