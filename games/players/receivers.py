"""The merge, as somebody signs up or in."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.models import Player, User
from accounts.players import FORMER_KEY, guest_key, guest_of, player_of, retire_guest
from accounts.signup.waiting import account_opened
from games.players.merge import merge_guest

GAMES_TO_CHOOSE = "games_to_choose"


@receiver(account_opened)
def bring_those_who_signed_up(user: User, guests: list[Player], **_: Any) -> None:
    member = player_of(user)
    for guest in guests:
        merge_guest(guest, member)
    if guests:  # The browser that confirms may be another, or somebody else's.
        Player.objects.filter(pk=member.pk).update(last_language=guests[-1].last_language)
        member.last_language = guests[-1].last_language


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
