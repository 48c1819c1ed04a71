"""Pruning. Each run does a bounded amount, so that it never holds up the slow queue for long."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from accounts.middleware import RENEWAL_INTERVAL
from accounts.models import Player
from accounts.players import COOKIE_AGE
from core.jobs import Queue, enqueue, job
from games.models import CachedVerdict
from games.players.deletion import delete_player

MOST_CACHED_VERDICTS = 1_000_000
VERDICTS_AT_A_TIME = 10_000
GUESTS_AT_A_TIME = 100


@job(Queue.SLOW, every=timedelta(hours=1))
def prune_verdicts() -> None:
    """Keep the newest. Games have their own copies, so the loss costs only a search."""
    excess = CachedVerdict.objects.count() - MOST_CACHED_VERDICTS
    if excess > 0:
        oldest = CachedVerdict.objects.order_by("created_at")[: min(excess, VERDICTS_AT_A_TIME)]
        CachedVerdict.objects.filter(pk__in=oldest.values("pk")).delete()
    if excess > VERDICTS_AT_A_TIME:
        enqueue(prune_verdicts)


@job(Queue.SLOW, every=timedelta(days=1))
def prune_guests() -> None:
    """Delete the guests whose cookie has expired: nobody can be them again."""
    # The cookie is renewed at every move, but `last_played_at` only once in an interval.
    expired_before = timezone.now() - COOKIE_AGE - RENEWAL_INTERVAL
    expired = Player.objects.filter(user=None, last_played_at__lt=expired_before)
    ids = list(expired.values_list("pk", flat=True)[:GUESTS_AT_A_TIME])
    for pk in ids:
        with transaction.atomic():
            if guest := expired.select_for_update(no_key=True).filter(pk=pk).first():
                delete_player(guest)
    if len(ids) == GUESTS_AT_A_TIME:
        enqueue(prune_guests)


@job(Queue.SLOW, every=timedelta(days=1))
def prune_sessions() -> None:
    SessionStore.clear_expired()
