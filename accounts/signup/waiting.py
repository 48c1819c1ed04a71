"""A sign-up's life, from the form to the account."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.hashers import check_password, make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.addresses.ownership import TIME_TO_CONFIRM, is_taken, make_way_for, set_address
from accounts.mailing import Topic, withdraw_account_mail
from accounts.models import Player, SignUp, User
from accounts.players import player_of
from accounts.proofs import CODE_DIGITS
from accounts.renaming import rename

# Anybody can add sign-ups for an address, and each costs a hash to try.
MOST_PASSWORDS_TRIED = 5
ALREADY_REGISTERED = _("That email address already has an account. Please sign in.")

# Sent with `user` and `guests`, who signed up for it, inside the transaction.
account_opened = Signal()


def live_sign_ups() -> QuerySet[SignUp]:
    """Those that have not expired, and whose account, if any, still has their password."""
    is_current = Q(user=None) | Q(password=F("user__password"))
    return SignUp.objects.filter(is_current, expires_at__gt=timezone.now())


def waiting_sign_ups() -> QuerySet[SignUp]:
    return live_sign_ups().filter(is_confirmed=False)


def with_password(address: str, password: str) -> SignUp | None:
    newest = waiting_sign_ups().filter(email=address).exclude(password="").order_by("-expires_at")
    tried = newest[:MOST_PASSWORDS_TRIED]
    return next((each for each in tried if check_password(password, each.password)), None)


def details_of(sign_up: SignUp) -> dict[str, Any]:
    """What `begin` needs, besides an address, to carry this sign-up on."""
    names = ("password", "display_name", "linked_account", "next_url", "user")
    return {name: getattr(sign_up, name) for name in names}


@transaction.atomic
def begin(guest: Player, address: str, **details: Any) -> SignUp:
    """Replaces the guest's earlier sign-up. The address may well have an account already."""
    Player.objects.select_for_update(no_key=True).filter(pk=guest.pk).first()
    sibling = waiting_sign_ups().filter(email=address).first()
    if SignUp.objects.filter(guest=guest).exclude(email=address).exists():
        withdraw_account_mail(guest.pk, Topic.SIGN_UP)
    SignUp.objects.filter(guest=guest).delete()
    return SignUp.objects.create(
        guest=guest,
        email=address,
        key=sibling.key if sibling else secrets.token_urlsafe(32),
        code=sibling.code if sibling else get_random_string(CODE_DIGITS, "0123456789"),
        expires_at=timezone.now() + TIME_TO_CONFIRM,
        **details,
    )


def renew(sign_up: SignUp) -> None:
    SignUp.objects.filter(pk=sign_up.pk).update(expires_at=timezone.now() + TIME_TO_CONFIRM)


@transaction.atomic
def cancel(sign_up: SignUp) -> None:
    if sign_up.guest_id:
        withdraw_account_mail(sign_up.guest_id, Topic.SIGN_UP)
    waiting_sign_ups().filter(pk=sign_up.pk).delete()


def same_persons(sign_up: SignUp) -> QuerySet[SignUp]:
    """This sign-up, and those of other browsers that have signed in with its password."""
    is_theirs = Q(password=sign_up.password) if sign_up.password else Q(pk=sign_up.pk)
    return waiting_sign_ups().filter(is_theirs, email=sign_up.email)


def open_account(sign_up: SignUp, to_sign_in: Sequence[SignUp]) -> User | None:
    """Once both proofs are in. `None` if the sign-up has ended since it was read.

    Raises `ValidationError` if the address has an account.
    """
    try:
        with transaction.atomic():
            # Lock players first, as other writes do, to avoid a deadlock.
            guests = Player.objects.filter(sign_up__in=same_persons(sign_up)).order_by("pk")
            locked = list(guests.select_for_update(no_key=True, of=["self"]))
            if not waiting_sign_ups().filter(pk=sign_up.pk).exists():
                return None
            if is_taken(sign_up.email, asker=sign_up.user):
                raise ValidationError(ALREADY_REGISTERED)
            make_way_for(sign_up.email, owner=sign_up.user)
            user = sign_up.user or _new_member(sign_up)
            set_address(user, sign_up.email, verified=True)
            SignUp.objects.filter(pk__in=[each.pk for each in to_sign_in]).update(
                is_confirmed=True, user=user, password=user.password, guest=None, key="", code=""
            )
            SignUp.objects.filter(email=sign_up.email, is_confirmed=False).delete()
            account_opened.send(SignUp, user=user, guests=locked)
    except IntegrityError:
        raise ValidationError(ALREADY_REGISTERED) from None
    return user


def _new_member(sign_up: SignUp) -> User:
    password = sign_up.password or make_password(None)
    user = User.objects.create(email=sign_up.email, password=password)
    if sign_up.linked_account:
        SocialAccount.objects.create(user=user, **sign_up.linked_account)
    player = player_of(user)
    # If the name has gone meanwhile, the account is made without one.
    with suppress(ValidationError):
        rename(player, sign_up.display_name)
    return user
