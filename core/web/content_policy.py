"""The Content-Security-Policy header. django-csp's middleware builds it anew for each response."""

from csp.constants import HEADER
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from core.web import Handler


def add_content_policy(get_response: Handler) -> Handler:
    policy = build_policy()

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # Django's debug pages have inline styles and scripts.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response[HEADER] = policy
        return response

    return respond
