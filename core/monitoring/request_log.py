"""Gives each request an id and its true address, then logs and times it."""

import logging
import re
import secrets
import time

from django.http import HttpRequest, HttpResponseBase

from core.monitoring.logs import REQUEST_LOG, request_id
from core.monitoring.metrics import record_request
from core.web import Handler
from core.web.addresses import client_address

logger = logging.getLogger(REQUEST_LOG)

_PLAUSIBLE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


def observe_requests(get_response: Handler) -> Handler:
    def observe(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        request.META["REMOTE_ADDR"] = client_address(request)
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        token = request_id.set(
            offered if _PLAUSIBLE_ID.fullmatch(offered) else secrets.token_hex(8)
        )
        try:
            response = get_response(request)
            response["X-Request-ID"] = request_id.get()
            _report(request, response.status_code, time.perf_counter() - began)
            return response
        finally:
            request_id.reset(token)

    return observe


def _report(request: HttpRequest, status: int, seconds: float) -> None:
    # The route's name and not the path, which can hold a password reset's key.
    match = request.resolver_match
    route = match.view_name if match else ""
    record_request(route, status, seconds)
    facts = {
        "method": request.method,
        "route": route,
        "status": status,
        "milliseconds": round(seconds * 1000, 1),
        "address": request.META["REMOTE_ADDR"],
    }
    logger.info("%s %s %s", request.method, route or "-", status, extra=facts)
