from django.db import models
from django.utils import timezone


class Mail(models.Model):
    """One message in the outbox. See `core.mail`."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        REFUSED = "refused"
        EXPIRED = "expired"
        # A routine mail that was being handed over when the line went dead.
        UNKNOWN = "unknown"

    to = models.CharField(max_length=254, db_index=True)
    topic = models.CharField(max_length=64)
    # The id of whoever caused it, so that it is deleted with them. `to` may be somebody else.
    owner = models.BigIntegerField(null=True, db_index=True)
    subject = models.TextField()
    body = models.TextField()
    headers = models.JSONField(default=dict)
    # Nobody is waiting for a routine mail. It goes last, and is lost rather than sent twice.
    is_routine = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    failures = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["state", "is_routine", "due_at"], name="mail_in_turn")]

    def __str__(self) -> str:
        return f"Mail {self.pk} ({self.topic})"
