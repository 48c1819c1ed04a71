"""What is added to the log's lines, and what is kept out. Loaded before Django's apps are."""

import logging
import re
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from typing import Any

from django.apps import apps
from django.urls import URLResolver, get_resolver

# A route with a parameter of one of these names has its path hidden from there on.
_SECRET_PARAMETER = re.compile(r"<(?:\w+:)?(?:key|token|uidb36)>")
_SLASH = "(?:/|%2F|%252F)"  # a path can be quoted in another's `next`

# Its lines name routes and hold no path, so they need not be searched.
REQUEST_LOG = "freecell.requests"

request_id: ContextVar[str] = ContextVar("request_id", default="")


class RequestIdFilter(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        if current := request_id.get():
            record.request_id = current
        return True


class DiscreetHandler(logging.StreamHandler):  # type: ignore[type-arg]
    def format(self, record: logging.LogRecord) -> str:
        vars(record).pop("request", None)  # it prints its query, as with a provider's `code`
        text = super().format(record)
        return text if record.name == REQUEST_LOG else hide_secrets(text)


def hide_secrets(text: str) -> str:
    """Wherever a path stands in the text: a Referer or an exception's message can hold one too."""
    if apps.ready:
        with suppress(Exception):  # what is being logged may be that the routes cannot be loaded
            for secret_path in _secret_paths(get_resolver()):
                text = secret_path.sub(r"\1[hidden]", text)
    return text


def hide_secrets_in_report(part: Any, _hint: object = None) -> Any:
    """Sentry's `before_send`."""
    if isinstance(part, dict):
        return {key: hide_secrets_in_report(part[key]) for key in part if key != "request"}
    if isinstance(part, list | tuple):
        return [hide_secrets_in_report(each) for each in part]
    return hide_secrets(part) if isinstance(part, str) else part


@cache
def _secret_paths(resolver: URLResolver) -> list[re.Pattern[str]]:
    """Each goes by how its route begins, so that a link which was cut short is hidden as well."""
    from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex

    patterns = []
    for _view, route, *_ in extract_views_from_urlpatterns(resolver.url_patterns):
        start, *rest = _SECRET_PARAMETER.split(simplify_regex(str(route)))
        if rest:
            literals = (re.escape(each).replace("/", _SLASH) for each in re.split("<.*?>", start))
            before = r"[^/\s]{1,100}".join(literals)
            patterns.append(re.compile(rf"""({before})[^\s"'\\]+""", re.IGNORECASE))
    return patterns
