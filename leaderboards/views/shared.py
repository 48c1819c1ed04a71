"""What the pages of leagues and matches have in common."""

from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NamedTuple

import qrcode
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from qrcode.image.svg import SvgPathFillImage

from accounts.models import Player
from accounts.players import current_player
from core.limits import HOUR, Allowance
from core.web.addresses import network_of
from leaderboards.errors import Declined
from leaderboards.forms import NicknameForm, values_of

View = Callable[..., HttpResponse]

# By address, as each can make its own guest: every try at joining, or at changing a name.
NICKNAMES = Allowance("nicknames", 600, HOUR)


def form_page(view: View) -> View:
    """A page that takes its own form."""
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


def action(back_to: str) -> Callable[[View], View]:
    """A button on the page of one league or match, which is where a refusal is shown."""

    def decorate(view: View) -> View:
        @wraps(view)
        def respond(request: HttpRequest, **parts: Any) -> HttpResponse:
            try:
                return view(request, **parts)
            except Declined as declined:
                messages.error(request, str(declined))
                return redirect(back_to, parts.get("league_id") or parts["match_id"])

        return require_POST(respond)

    return decorate


def tells_the_removed(view: View) -> View:
    """For the page of a league or its match: someone who was removed learns why it is gone."""

    @wraps(view)
    def respond(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            return view(request, **parts)
        except Http404:
            [its_id], player = parts.values(), current_player(request)
            if player and player.removals.filter(Q(league=its_id) | Q(league__matches=its_id)):
                return render(request, "leagues/removed.html", status=404)
            raise

    return respond


def known_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Http404("That is for its members only.")


def typed_nickname(request: HttpRequest) -> str:
    """Raises `Declined` or `OverLimit`."""
    NICKNAMES.charge(network_of(request))
    return str(values_of(NicknameForm, request.POST)["nickname"])


class Invitation(NamedTuple):
    link: str
    qr_code: str


def invitation(request: HttpRequest, route: str, token: str) -> Invitation:
    """The QR code is a `data:` address, so that the secret needs no route of its own."""
    link = request.build_absolute_uri(reverse(route, args=[token]))
    return Invitation(link, _qr_code(link))


@lru_cache(maxsize=256)  # drawing one takes as long as the rest of its page
def _qr_code(link: str) -> str:
    picture = qrcode.make(link, image_factory=SvgPathFillImage).to_string()
    return f"data:image/svg+xml;base64,{b64encode(picture).decode()}"


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "leaderboards/dead_link.html", status=404)
