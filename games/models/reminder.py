"""A member's wish to be mailed while the daily is unwon. See `games.reminders`."""

from django.db import models

from accounts.models import Player


class Reminder(models.Model):
    """The row outlasts turning it off, so that turning it on again brings no second mail."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="reminder")
    hour = models.PositiveSmallIntegerField(null=True, help_text="On the player's clock, or off.")
    due_at = models.DateTimeField(null=True, db_index=True)
    last_date = models.DateField(null=True, help_text="The daily that was last reminded of.")
    last_sent_at = models.DateTimeField(null=True)
    # Stored, not signed, so that old mails can still unsubscribe after the secret key changes.
    token = models.CharField(max_length=32, unique=True, editable=False)
    # A job has no request to tell it where the site is.
    origin = models.CharField(max_length=300)

    def __str__(self) -> str:
        return "No reminder" if self.hour is None else f"Reminder at {self.hour}:00"
