"""Putting the reminders that are due into the outbox."""

from datetime import date, datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.http.request import validate_host
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts.addresses.ownership import is_confirmed
from accounts.language import language_of
from accounts.models import Player, User
from core.jobs import Queue, enqueue, job
from core.mail import queue_mail
from games.daily.time_zones import rule_in
from games.models import DailyEntry, Reminder
from games.reminders.schedule import TOPIC, next_time
from games.totals import progress_of

# After an outage, a later one would come at an hour that nobody asked for.
LATEST = timedelta(hours=2)
# Reminders queued by one job, so that account mail can go in between.
PER_RUN = 100


@job(Queue.MAIL, every=timedelta(minutes=1))
def queue_reminders() -> None:
    due = Reminder.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    player_ids = list(due.values_list("player", flat=True)[:PER_RUN])
    for player_id in player_ids:
        _remind(player_id)
    if len(player_ids) == PER_RUN:
        enqueue(queue_reminders)


@transaction.atomic
def _remind(player_id: int) -> None:
    now = timezone.now()
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    due = Reminder.objects.select_for_update().filter(player=player_id, due_at__lte=now).first()
    if not (player and player.user and due and due.due_at and due.hour is not None):
        return
    rule, zone = rule_in(player.zone), player.zone.browser_zone
    day = rule.today(due.due_at)
    life = min(due.due_at + LATEST, rule.end_of(day)) - now
    if (
        life > timedelta()
        and not _has_had_one(due, day, ZoneInfo(zone), now)
        and player.user.is_active
        and is_confirmed(player.user)
        and not DailyEntry.objects.filter(player=player, date=day, won=True).exists()
    ):
        with translation.override(language_of(player)):
            message = _message(due, player.user, day, progress_of(player).current_daily_streak)
        queue_mail(message, TOPIC, owner=player.pk, life=life, is_routine=True)
        due.last_date, due.last_sent_at = day, now
    due.due_at = next_time(due.hour, zone, now)
    due.save()


def _has_had_one(reminder: Reminder, day: date, zone: ZoneInfo, now: datetime) -> bool:
    """Whether one went for this daily or on this local date. With `utc_day` these differ."""
    if reminder.last_date is None or reminder.last_sent_at is None:
        return False
    last_sent_on = reminder.last_sent_at.astimezone(zone).date()
    return day <= reminder.last_date or now.astimezone(zone).date() <= last_sent_on


def _message(reminder: Reminder, user: User, day: date, streak: int) -> EmailMessage:
    origin = reminder.origin
    if not validate_host(urlsplit(origin).hostname or "", settings.ALLOWED_HOSTS):
        origin = f"https://{settings.ALLOWED_HOSTS[0].lstrip('.')}"  # The site has moved.
    stop_url = origin + reverse("stop_reminder", args=[reminder.token])
    context = {
        "streak": streak,
        "daily_url": origin + reverse("daily_on", args=[day]),
        "settings_url": origin + reverse("reminder"),
        "stop_url": stop_url,
        "current_site": {"domain": urlsplit(origin).netloc},
    }
    return EmailMessage(
        render_to_string("reminders/mail_subject.txt", context).strip(),
        render_to_string("reminders/mail_message.txt", context).strip(),
        to=[user.email],
        headers={
            "Content-Language": translation.get_language(),
            "List-Unsubscribe": f"<{stop_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
