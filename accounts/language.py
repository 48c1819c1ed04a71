"""The language that a player reads: the one they picked, or else their browser's."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from accounts.middleware import set_lasting_cookie
from accounts.models import Player
from accounts.players import GUEST_COOKIE, current_player
from core.languages.browser import is_for_operators, is_spoken
from core.web import Handler

# The service worker fetches its copy of the site with no cookies, and says this instead.
ENGLISH_COURTS_HEADER = "HTTP_X_ENGLISH_COURTS"

_english_courts = ContextVar("english_courts", default=False)


def wants_english_courts() -> bool:
    """Whether the reader prefers J Q K to their language's court letters."""
    return _english_courts.get()


def picked_language(player: Player | None) -> str:
    """Empty if there is none, or it is no longer offered."""
    language = str(player.stored_preferences.get("language", "")) if player else ""
    return language if is_spoken(language) else ""


def language_of(player: Player) -> str:
    """For writing to a player who is not there to ask."""
    last = player.last_language
    return picked_language(player) or (last if is_spoken(last) else settings.LANGUAGE_CODE)


@contextmanager
def english_courts(are_wanted: bool) -> Iterator[None]:
    token = _english_courts.set(are_wanted)
    try:
        yield
    finally:
        _english_courts.reset(token)


def speak_to(player: Player | None) -> None:
    """For the page behind a mailed link, which may be opened where its owner is not signed in."""
    if picked := picked_language(player):
        translation.activate(picked)


def speak_to_whoever_asks(request: HttpRequest, unless_it_is: str | None = None) -> str:
    """Follow the settings of the request's player as it is now. Returns their pick, if any."""
    player = current_player(request) if _may_be_known(request) else None
    picked = picked_language(player)
    if picked != unless_it_is:
        translation.activate(picked or translation.get_language_from_request(request))
    prefers = player is not None and player.stored_preferences.get("english_courts", False)
    _english_courts.set(prefers or ENGLISH_COURTS_HEADER in request.META)
    return picked


def speak_the_players_language(get_response: Handler) -> Handler:
    """The pick is mirrored in a cookie, for pages that are made with no database."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if is_for_operators(request):
            return get_response(request)
        # The mirrored language, or with none the browser's, is being spoken already.
        mirrored = request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, "")
        with english_courts(False):
            picked = speak_to_whoever_asks(request, unless_it_is=mirrored)
            response = get_response(request)
            response["Content-Language"] = translation.get_language()
            if response.status_code < 400 and _has_new_messages(request):
                # They may have signed in or out. A lazy flash message is put into words after
                # this, and so in the language of the page that will show it.
                picked = speak_to_whoever_asks(request)
        if picked != mirrored:
            set_lasting_cookie(response, settings.LANGUAGE_COOKIE_NAME, picked, httponly=True)
        return response

    return respond


def _has_new_messages(request: HttpRequest) -> bool:
    return getattr(get_messages(request), "added_new", False)


def _may_be_known(request: HttpRequest) -> bool:
    """Asking who a stranger is would give them a cookie."""
    return GUEST_COOKIE in request.COOKIES or request.user.is_authenticated
