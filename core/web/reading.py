"""Reads each request whole, and refuses one that cannot be read before anything else tries.

Django reads lazily, and meets the same fault again as it renders the page for a 400.
Faults that no browser makes are explained in English, for programmers.
"""

import codecs
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.multipartparser import MultiPartParserError
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _

from core.web import Handler
from core.web.refusals import in_words, too_large

# Some HTTP libraries name one of these unasked.
_CHARSETS_LIKE_ASCII = {"ascii", "iso8859-1", "cp1252"}


class Request(WSGIRequest):
    """Django's own takes a chunked body for an empty one, and crashes on a garbled Content-Type."""

    def __init__(self, environ: dict[str, Any]) -> None:
        if environ.get("wsgi.input_terminated") and _is_chunked(environ):
            body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
            environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            del environ["HTTP_TRANSFER_ENCODING"]
        content_type = environ.pop("CONTENT_TYPE", "")
        super().__init__(environ)
        self.META["CONTENT_TYPE"] = content_type  # for `read_requests`, which can refuse it


def read_requests(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        # A quoted cookie can spell out a NUL, which Postgres refuses even to look for.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        refusal = _read_body(request) or _read_type(request) or _read_fields(request)
        return refusal or get_response(request)

    return respond


def _is_chunked(environ: dict[str, Any]) -> bool:
    return bool(environ.get("HTTP_TRANSFER_ENCODING", "").lower() == "chunked")


def _read_body(request: HttpRequest) -> HttpResponse | None:
    """The limit is checked here because Django's own leaves uploaded files out."""
    if "HTTP_TRANSFER_ENCODING" in request.META:
        return in_words("Please send that with a Content-Length.", 411)
    try:
        length = int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return in_words("The request's length is not a number.", 400)
    if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return too_large(request)
    if len(request.body) < length:
        return in_words(_("Only part of the request arrived."), 400)
    return None


def _read_type(request: HttpRequest) -> HttpResponse | None:
    try:
        kind, parameters = parse_header_parameters(request.META.get("CONTENT_TYPE", ""))
        charset = codecs.lookup(parameters.get("charset") or "utf-8").name
    except (LookupError, TypeError, ValueError):
        return in_words("The Content-Type cannot be read.", 400)
    if not _reads_as_utf8(request.body, charset):
        return in_words("Please send that in UTF-8.", 415)
    request.content_type, request.content_params = kind, parameters
    return None


def _read_fields(request: HttpRequest) -> HttpResponse | None:
    try:
        request.GET, request.POST  # noqa: B018 (parses them)
    except (TooManyFieldsSent, TooManyFilesSent):
        return in_words("That request has too many fields.", 400)
    except (MultiPartParserError, TypeError):  # the second for a part's garbled header
        return in_words("That form cannot be read.", 400)
    return None


def _reads_as_utf8(body: bytes, charset: str) -> bool:
    return charset == "utf-8" or (
        charset in _CHARSETS_LIKE_ASCII and unquote_to_bytes(body).isascii()
    )
