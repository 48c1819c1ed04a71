"""Deleting sessions and sign-ups that have expired."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts.models import SignUp
from core.jobs import Queue, job


@job(Queue.SLOW, every=timedelta(days=1))
def prune_sessions() -> None:
    SessionStore.clear_expired()


@job(Queue.SLOW, every=timedelta(hours=1))
def prune_sign_ups() -> None:
    SignUp.objects.filter(expires_at__lte=timezone.now()).delete()
