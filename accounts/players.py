"""Finding the player behind a request."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import Player, User
from accounts.preferences import Preferences
from core.db import rows
from core.limits import HOUR, Allowance
from core.web.addresses import network_of

GUEST_COOKIE = "guest"
# Holds `player_key`, so that scripts know whose games to show when there is no server to ask.
PLAYER_COOKIE = "player"
# In the session: the key of the guest who became this member, and may have moves still to send.
FORMER_KEY = "former_player_key"
COOKIE_AGE = timedelta(days=400)
NEW_GUESTS = Allowance("new-players", 600, HOUR)  # by address
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_VISITOR = "accounts.visitor"
_KEY_WAS_USED = "accounts.key_was_used"


@dataclass(slots=True)
class Visitor:
    """The browser behind one request. It has its token before any `Player` row, so that a first
    move which is sent twice finds one player."""

    token: str
    token_is_new: bool
    guest: Player | None = None
    guest_is_known: bool = False

    @classmethod
    def fresh(cls) -> "Visitor":
        return cls(secrets.token_urlsafe(32), token_is_new=True, guest_is_known=True)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.token.encode()).hexdigest()


def current_player(request: HttpRequest) -> Player | None:
    """The member or guest, or `None` for a visitor who has stored nothing yet."""
    if user := _user_of(request):
        return player_of(user)
    return guest_of(request)


def ensure_player(request: HttpRequest) -> Player:
    """The member or guest, stored now if need be. For requests that write. Raises `OverLimit`."""
    if player := current_player(request):
        return player
    NEW_GUESTS.charge(network_of(request))
    visitor = _visitor_of(request)
    visitor.guest, _ = Player.objects.get_or_create(guest_token_digest=visitor.digest)
    return visitor.guest


def preferences_of(request: HttpRequest) -> Preferences:
    player = current_player(request)
    return player.preferences if player else Preferences()


def player_key(request: HttpRequest) -> str:
    """A value, safe to put in a page, that changes when somebody else is playing.

    It stays the same when a visitor's first move stores them.
    """
    request.META[_KEY_WAS_USED] = True
    user = _user_of(request)
    return _key_of(f"user {user.pk}") if user else guest_key(request)


def guest_key(request: HttpRequest) -> str:
    """The `player_key` of the guest whose cookie came, even if a member has just signed in."""
    return _key_of(f"guest {_visitor_of(request).digest}")


def used_player_key(request: HttpRequest) -> str | None:
    """The key as it is now, if anything has asked for it during this request."""
    return player_key(request) if _KEY_WAS_USED in request.META else None


def player_of(user: User) -> Player:
    try:
        return user.player
    except Player.DoesNotExist:  # A user made in the admin or on the command line.
        user.player, _ = Player.objects.get_or_create(user=user)
        return user.player


def guest_of(request: HttpRequest) -> Player | None:
    """The guest whose cookie came with the request, even if a member has just signed in."""
    visitor = _visitor_of(request)
    if not visitor.guest_is_known:
        visitor.guest = rows.find(Player, guest_token_digest=visitor.digest)
        visitor.guest_is_known = True
    return visitor.guest


def retire_guest(request: HttpRequest) -> None:
    """Make the request's guest cookie worthless, and give the browser a fresh one."""
    digest = _visitor_of(request).digest
    Player.objects.filter(guest_token_digest=digest).update(guest_token_digest=None)
    request.META[_VISITOR] = Visitor.fresh()


def known_visitor(request: HttpRequest) -> Visitor | None:
    """The visitor, if anything has asked who it is during this request."""
    return request.META.get(_VISITOR)


def template_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "player": current_player(request),
        "player_key": player_key(request),
        "preferences": preferences_of(request),
    }


def _key_of(who: str) -> str:
    return _signed(who, settings.SECRET_KEY)


@lru_cache(maxsize=4096)  # each request needs it several times
def _signed(who: str, secret: str) -> str:
    return salted_hmac("player key", who, secret, algorithm="sha256").hexdigest()[:16]


def _visitor_of(request: HttpRequest) -> Visitor:
    visitor = known_visitor(request)
    if visitor is None:
        token = request.COOKIES.get(GUEST_COOKIE, "")
        visitor = Visitor(token, token_is_new=False) if _TOKEN.fullmatch(token) else Visitor.fresh()
        request.META[_VISITOR] = visitor
    return visitor


def _user_of(request: HttpRequest) -> User | None:
    # An error page can be rendered before the authentication middleware has run.
    user = getattr(request, "user", None)
    return user if user is not None and user.is_authenticated else None
