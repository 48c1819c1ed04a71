"""The merge, as allauth signs somebody in."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.models import User
from accounts.players import FORMER_KEY, guest_key, guest_of, player_of, retire_guest
from games.players.merge import merge_guest

GAMES_TO_CHOOSE = "games_to_choose"


@receiver(user_logged_in)
def bring_guest_along(
    request: HttpRequest, user: User, response: HttpResponse | None = None, **_: Any
) -> None:
    guest = guest_of(request)
    to_choose = merge_guest(guest, player_of(user)) if guest else []
    request.session[FORMER_KEY] = guest_key(request)
    retire_guest(request)
    if to_choose:
        request.session[GAMES_TO_CHOOSE] = [str(game_id) for game_id in to_choose]
        if response is not None and "Location" in response:
            onward = urlencode({"next": response["Location"]})
            response["Location"] = f"{reverse('choose_game')}?{onward}"
