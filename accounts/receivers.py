"""What follows from changes that Django and django-allauth make."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import password_reset
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.addresses.ownership import confirm_own_address, is_confirmed
from accounts.listing import announce_listing
from accounts.models import Player, User
from accounts.players import retire_guest


@receiver(user_logged_out)
def leave_a_fresh_guest(request: HttpRequest, **kwargs: Any) -> None:
    retire_guest(request)


@receiver(password_reset)
def confirm_by_the_reset_link(user: User, **kwargs: Any) -> None:
    if not is_confirmed(user):
        confirm_own_address(user)


@receiver(post_save, sender=EmailAddress)
def follow_verification(instance: EmailAddress, raw: bool, **kwargs: Any) -> None:
    if not raw:
        _announce_listing_of(instance.user_id)


@receiver(post_save, sender=User)
def follow_deactivation(
    instance: User, raw: bool, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not raw and not created and (update_fields is None or "is_active" in update_fields):
        _announce_listing_of(instance.pk)


def _announce_listing_of(user_id: int) -> None:
    if player := Player.objects.filter(user=user_id).first():
        announce_listing(player)
