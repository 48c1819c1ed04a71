from datetime import timedelta

from django.utils import timezone

from core.jobs import Queue, enqueue, job
from core.mail.sending import RETRY, send_due_mail
from core.models import Mail

KEPT_FOR = timedelta(days=2)


@job(Queue.MAIL, every=RETRY)
def deliver_mail() -> None:
    """Runs when a mail is queued, and by the schedule for retries and for jobs that were lost."""
    if send_due_mail():
        enqueue(deliver_mail)


@job(Queue.MAIL, every=timedelta(hours=1))
def prune_mail() -> None:
    Mail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
