"""Keeps the guest cookie and a member's session alive for as long as they play."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import get_language

from accounts.models import Player
from accounts.players import (
    COOKIE_AGE,
    GUEST_COOKIE,
    PLAYER_COOKIE,
    current_player,
    known_visitor,
    used_player_key,
)
from core.languages.browser import is_for_operators
from core.web import Handler

# Renewal writes to the database, so a move pays for it only this often.
RENEWAL_INTERVAL = timedelta(days=1)


class PlayerMiddleware:
    """Must come after Django's session and authentication middleware."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        has_played = request.method == "POST" and response.status_code < 400
        player = current_player(request) if has_played else None
        if player:
            _note_play(request, player)
            if not player.is_guest:
                _renew_session(request)
        if visitor := known_visitor(request):
            patch_vary_headers(response, ["Cookie"])
            if visitor.token_is_new or (player and player.is_guest):
                set_lasting_cookie(response, GUEST_COOKIE, visitor.token, httponly=True)
        if (key := used_player_key(request)) and key != request.COOKIES.get(PLAYER_COOKIE):
            set_lasting_cookie(response, PLAYER_COOKIE, key, httponly=False)
        return response


def _note_play(request: HttpRequest, player: Player) -> None:
    now = timezone.now()
    language = "" if get_language() == settings.LANGUAGE_CODE else get_language()
    if is_for_operators(request):  # which is in English whatever they read
        language = player.last_language
    is_due = now - player.last_played_at >= RENEWAL_INTERVAL
    if player.pk and (is_due or language != player.last_language):
        Player.objects.filter(pk=player.pk).update(last_played_at=now, last_language=language)


def _renew_session(request: HttpRequest) -> None:
    """A changed session is saved, and its cookie sent again, with a whole new lifetime."""
    today = timezone.now().date().isoformat()
    if request.session.get("renewed_on") != today:
        request.session["renewed_on"] = today


def set_lasting_cookie(
    response: HttpResponseBase, name: str, value: str, *, httponly: bool
) -> None:
    """An empty value removes the cookie."""
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_AGE if value else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=httponly,
        samesite="Lax",
    )
    # A shared cache that kept this response would make its next visitors the same player.
    patch_cache_control(response, private=True)
