"""Lets the `site` fixture bring its server to rest, so that no test affects the next."""

import time

import requests
from django.conf import settings
from django.core.cache import cache
from django.http import HttpResponse

from core.jobs import Queue
from core.jobs.backend import current_backend
from core.jobs.celery_backend import connect_to_redis
from tests.support.processes import wait_until
from tests.support.site_settings import JOBS_IN_HAND

RESET_PATH = "/test-support/reset"


def bring_to_rest(server):
    requests.get(server.url + RESET_PATH, timeout=150).raise_for_status()


def middleware(get_response):
    def respond(request):
        if request.path != RESET_PATH:
            return get_response(request)
        idle = _celery_is_idle if settings.REDIS_URL else _pool_is_idle
        # Twice, because a job is briefly neither waiting nor running.
        wait_until(lambda: idle() and not time.sleep(0.02) and idle(), "running jobs", 120)
        _clear_cache()
        return HttpResponse()

    return respond


def _pool_is_idle():
    pool = current_backend()
    for waiting in pool.waiting.values():
        while waiting.take(timeout=0):
            pass
    return not any(child.busy for child in pool.children)


def _celery_is_idle():
    redis = connect_to_redis()
    redis.delete(*Queue)
    return not redis.scard(JOBS_IN_HAND)


def _clear_cache():
    if not settings.REDIS_URL:
        cache.clear()
        return
    redis = connect_to_redis()
    for key in redis.scan_iter(":1:*"):  # `clear` would take Celery's keys too
        redis.delete(key)
