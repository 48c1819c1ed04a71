"""Putting mail into the outbox, and taking it back."""

from datetime import timedelta
from email.utils import formatdate, make_msgid, parseaddr
from enum import StrEnum

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone
from django.utils.encoding import punycode

from core.jobs import enqueue_on_commit
from core.mail.sending import deliver_mail
from core.models import Mail

LIFE = timedelta(days=1)


class Delivery(StrEnum):
    """What this server does with mail."""

    SENT = "sent"
    PRINTED = "printed"
    NONE = "none"


def delivery() -> Delivery:
    return {
        "django.core.mail.backends.console.EmailBackend": Delivery.PRINTED,
        "django.core.mail.backends.dummy.EmailBackend": Delivery.NONE,
    }.get(settings.EMAIL_BACKEND, Delivery.SENT)


def queue_mail(
    message: EmailMessage,
    topic: str,
    *,
    owner: int | None = None,
    life: timedelta = LIFE,
    is_routine: bool = False,
) -> None:
    """Queue a plain-text message to one recipient. It is dropped if it cannot go within `life`."""
    if delivery() is Delivery.NONE:
        return
    [to] = message.to
    # Every attempt has the same id, by which a mailbox can tell a repeat.
    domain = punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2] or "localhost")
    headers = {"Message-ID": make_msgid(domain=domain), "Date": formatdate()}
    Mail.objects.create(
        to=to,
        topic=topic,
        owner=owner,
        subject=str(message.subject),
        body=str(message.body),
        headers=headers | {"Auto-Submitted": "auto-generated"} | message.extra_headers,
        is_routine=is_routine,
        expires_at=timezone.now() + life,
    )
    if not is_routine:  # Routine mail comes in bulk, and waits for the next scheduled run.
        enqueue_on_commit(deliver_mail)


def withdraw_mail(owner: int, topic: str) -> None:
    """Forget an owner's mail on a topic, so that what has not gone yet never does."""
    Mail.objects.filter(owner=owner, topic=topic).delete()
