"""A change of address. The old one works until the new one is confirmed."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.addresses.ownership import (
    confirm_own_address,
    is_confirmed,
    is_taken,
    make_way_for,
    set_address,
)
from accounts.mailing import Topic, withdraw_account_mail
from accounts.models import User
from accounts.players import player_of

TAKEN = _("Another account already uses that email address.")


def new_address_of(user: User) -> EmailAddress | None:
    return _unconfirmed_others(user).last()


@transaction.atomic
def begin_change(request: HttpRequest, user: User, address: str) -> EmailAddress:
    _lock(user)
    new = _unconfirmed_others(user).filter(email=address).first()
    if new is None:
        cancel_change(user)
        new, _ = EmailAddress.objects.get_or_create(user=user, email=address)
    new.send_confirmation(request)
    return new


@transaction.atomic
def cancel_change(user: User) -> None:
    _unconfirmed_others(user).delete()
    withdraw_account_mail(player_of(user).pk, Topic.NEW_ADDRESS)


def change_at_once(user: User, address: str) -> None:
    """For a server that cannot send the link. Raises `ValidationError` if the address is taken."""
    try:
        with transaction.atomic():
            set_address(user, address, verified=False)
    except IntegrityError:
        raise ValidationError(TAKEN) from None


def confirm(address: EmailAddress) -> bool:
    """False if the change has been cancelled. Raises `ValidationError` if the address is taken."""
    try:
        with transaction.atomic():
            user = _lock(address.user)
            if user is None or not EmailAddress.objects.filter(pk=address.pk).exists():
                return False
            if is_taken(address.email, asker=user):
                raise ValidationError(TAKEN)
            if address.email == user.email:
                confirm_own_address(user)
            else:
                _finish_change(user, address.email)
    except IntegrityError:
        raise ValidationError(TAKEN) from None
    return True


def _finish_change(user: User, address: str) -> None:
    # An old address that was never confirmed may be a stranger's.
    if is_confirmed(user):
        get_adapter().send_notification_mail(
            "account/email/email_changed", user, {"from_email": user.email, "to_email": address}
        )
    make_way_for(address, owner=user)
    set_address(user, address, verified=True)


def _unconfirmed_others(user: User) -> QuerySet[EmailAddress]:
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(user=user, verified=False)
    return addresses.exclude(email=user.email).order_by("pk")


def _lock(user: User) -> User | None:
    return User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
