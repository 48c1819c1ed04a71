"""Handing the outbox's mail to the mail server. Any number of workers may do so at once."""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.backends.smtp import EmailBackend as SMTPBackend
from django.db.models import F, QuerySet
from django.utils import timezone

from core.jobs import Queue, enqueue, job
from core.models import Mail

KEPT_FOR = timedelta(days=2)


logger = logging.getLogger(__name__)

RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=1)
# If a worker dies with a mail in hand, another takes it up after this.
LEASE = timedelta(minutes=2)
SECONDS_PER_RUN = 10


def send_due_mail() -> bool:
    """Send for a while, over one connection. Returns whether there is more to send right now."""
    if (expired := _waiting().filter(expires_at__lte=timezone.now())).exists():
        _finish(expired, Mail.State.EXPIRED)
    if (first := _due().first()) is None:
        return False
    server = get_connection()
    try:
        server.open()
        if isinstance(server, SMTPBackend) and server.connection:
            # Greet now: a timeout during smtplib's own late greeting would put a mail in doubt.
            server.connection.ehlo_or_helo_if_needed()
        until = time.monotonic() + SECONDS_PER_RUN
        while mail := _take_next():
            _send(mail, server)
            if time.monotonic() > until:
                return True
    except OSError as error:  # Includes every SMTP error.
        logger.error("The mail server is not taking mail: %r", error)
        # All of it waits, or each new job would sit through the same timeout.
        later = _next_attempt(first)
        _waiting().filter(due_at__lt=later).update(due_at=later, failures=F("failures") + 1)
    finally:
        with suppress(OSError):
            server.close()
    return False


def _take_next() -> Mail | None:
    while mail := _due().first():
        state = Mail.State.UNKNOWN if mail.is_routine else Mail.State.WAITING
        if _due().filter(pk=mail.pk).update(due_at=timezone.now() + LEASE, state=state):
            return mail
    return None


def _send(mail: Mail, server: BaseEmailBackend) -> None:
    """Raises `OSError` if the fault is the server's, and not this mail's."""
    row = Mail.objects.filter(pk=mail.pk)
    message = EmailMessage(mail.subject, mail.body, to=[mail.to], headers=mail.headers)
    try:
        server.send_messages([message])
    except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:
        # Log only the code: the server's reply would put the address in the log.
        code = _reply_code(error)
        logger.warning("%s was not taken: %s %s", mail, type(error).__name__, code)
        # 530 asks us to sign in, which is the operator's to mend.
        if 400 <= code < 500 or code == 530:
            _put_back(mail)
        else:
            _finish(row, Mail.State.REFUSED)
    except OSError as error:
        # After a refusal it surely has not gone. After a silence it may have.
        if isinstance(error, SMTPSenderRefused) or not mail.is_routine:
            _put_back(mail)
        raise
    else:
        _finish(row, Mail.State.SENT)


def _reply_code(error: Exception) -> int:
    """0 for an address that cannot be put to a server at all."""
    if isinstance(error, SMTPRecipientsRefused):
        [(code, _)] = error.recipients.values()
        return code
    return error.smtp_code if isinstance(error, SMTPDataError) else 0


def _put_back(mail: Mail) -> None:
    Mail.objects.filter(pk=mail.pk).update(
        state=Mail.State.WAITING, due_at=_next_attempt(mail), failures=F("failures") + 1
    )


def _next_attempt(mail: Mail) -> datetime:
    return timezone.now() + min(RETRY * (mail.failures + 1), LONGEST_RETRY)


def _finish(mails: QuerySet[Mail], state: Mail.State) -> None:
    """The text goes, since its links open accounts."""
    mails.update(state=state, body="", headers={})


def _waiting() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.WAITING)


def _due() -> QuerySet[Mail]:
    now = timezone.now()
    return _waiting().filter(due_at__lte=now, expires_at__gt=now).order_by("is_routine", "due_at")


@job(Queue.MAIL, every=RETRY)
def deliver_mail() -> None:
    """Runs when a mail is queued, and by the schedule for retries and for jobs that were lost."""
    if send_due_mail():
        enqueue(deliver_mail)


@job(Queue.MAIL, every=timedelta(hours=1))
def prune_mail() -> None:
    Mail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
