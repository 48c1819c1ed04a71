"""Mail about accounts: how often it may be asked for, and what became of it."""

import hashlib
import time
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from math import ceil

from allauth.account import app_settings
from allauth.account.models import EmailAddress
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from core.limits import HOUR, MINUTE, Allowance
from core.mail import Delivery, delivery, queue_mail, withdraw_mail
from core.mail.outbox import LIFE
from core.models import Mail

# Both limits count by mailbox and topic.
PAUSE_SECONDS = MINUTE
MAILS = Allowance("mails", 5, HOUR)
LATE_AFTER = timedelta(seconds=15)
CANNOT_SEND = _("This server cannot send email.")

_signer = Signer(salt="mail status")


class Topic(StrEnum):
    """What was asked for. It is the same whether or not the address has an account."""

    SIGN_UP = "sign-up"
    ADDRESS = "address"
    NEW_ADDRESS = "new-address"
    RESET = "reset"
    CODE = "code"
    NOTICE = "notice"


def confirmation_topic(address: EmailAddress) -> Topic:
    return Topic.ADDRESS if address.email == address.user.email else Topic.NEW_ADDRESS


def check_mail_allowed(address: str, topic: Topic) -> None:
    """Raises `ValidationError`, saying why no mail will be sent."""
    if delivery() is Delivery.NONE:
        raise ValidationError(CANNOT_SEND)
    key = _limit_key(address, topic)
    if MAILS.is_spent(key):
        count = ceil(MAILS.seconds_until_renewed() / MINUTE)
        text = ngettext(
            "No new email was sent, because too many were asked for. "
            "Try again in %(count)s minute.",
            "No new email was sent, because too many were asked for. "
            "Try again in %(count)s minutes.",
            count,
        )
        raise ValidationError(text % {"count": count})
    if (count := ceil(cache.get(key, 0) - time.time())) > 0:
        text = ngettext(
            "No new email was sent, because one was only just asked for. "
            "Try again in %(count)s second.",
            "No new email was sent, because one was only just asked for. "
            "Try again in %(count)s seconds.",
            count,
        )
        raise ValidationError(text % {"count": count})


@transaction.atomic
def queue_account_mail(message: EmailMessage, topic: Topic, owner: int | None) -> None:
    if owner:  # No foreign key stops mail from being queued behind its owner's deletion.
        Player.objects.select_for_update(no_key=True).get(pk=owner)
    key = _limit_key(message.to[0], topic)
    MAILS.spend(key)
    cache.set(key, time.time() + PAUSE_SECONDS, PAUSE_SECONDS)
    life = timedelta(seconds=app_settings.LOGIN_BY_CODE_TIMEOUT) if topic is Topic.CODE else LIFE
    queue_mail(message, topic, owner=owner, life=life)


def withdraw_account_mail(owner: int, topic: Topic) -> None:
    """For mail whose link no longer works, so that the next one need not wait for the pause."""
    addresses = Mail.objects.filter(owner=owner, topic=topic).values_list("to", flat=True)
    for address in set(addresses):
        cache.delete(_limit_key(address, topic))
    withdraw_mail(owner, topic)


@dataclass(frozen=True, slots=True)
class Status:
    """What a page says of one mail. With the `ticket`, it can ask again."""

    to: str
    state: str  # a `Mail.State`, or "late"
    ticket: str

    @classmethod
    def of(cls, mail: Mail | None) -> "Status | None":
        if mail is None:
            return None
        is_late = mail.failures or timezone.now() - mail.created_at > LATE_AFTER
        state = "late" if mail.state == Mail.State.WAITING and is_late else mail.state
        return cls(mail.to, state, _signer.sign(str(mail.pk)))


def latest_status(address: str, topic: Topic) -> Status | None:
    return Status.of(Mail.objects.filter(to=address, topic=topic).order_by("pk").last())


def status_for(ticket: str) -> Status | None:
    try:
        return Status.of(Mail.objects.filter(pk=_signer.unsign(ticket)).first())
    except BadSignature:
        return None


def _limit_key(address: str, topic: Topic) -> str:
    return f"mail:{topic}:{hashlib.sha256(address.encode()).hexdigest()}"
