"""The language of a request, as far as it can be told with no database."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers

from core.web import Handler

_FOR_OPERATORS = "/admin/"  # in English, like the commands and the logs


def speak_the_browsers_language(get_response: Handler) -> Handler:
    """Django's `LocaleMiddleware` would leave the language on the thread, and reads paths too."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if is_for_operators(request):
            return get_response(request)
        language = translation.get_language_from_request(request)
        translation.activate(language)
        try:
            response = get_response(request)
        finally:
            translation.deactivate()
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        response.setdefault("Content-Language", language)
        return response

    return respond


def is_for_operators(request: HttpRequest) -> bool:
    return request.path_info.startswith(_FOR_OPERATORS)


def is_spoken(language: str) -> bool:
    return any(language == code for code, _ in settings.LANGUAGES)
