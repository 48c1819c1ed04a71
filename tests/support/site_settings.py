"""Settings for the server behind the `site` fixture, which many tests share."""

import os
from functools import cache

from celery import signals
from redis import Redis

from config.settings import MIDDLEWARE, REDIS_URL
from tests.support.quick_settings import *  # noqa: F403

JOB_WARM_UP = f"{__name__}.warm_up"
LIMIT_FACTOR = 1000
MIDDLEWARE = [
    "tests.support.site_reset.middleware",
    *MIDDLEWARE,
    "tests.support.script_errors.middleware",
]
RUN_SCHEDULE = False  # it would write to the database behind a test's back
# As in production, a browser fetches each file once.
WHITENOISE_MAX_AGE = int(os.environ.get("TEST_STATIC_SECONDS", 3600))
JOBS_IN_HAND = "test-support:jobs-in-hand"


@cache
def _redis():
    return Redis.from_url(REDIS_URL)


@signals.task_received.connect
def note_job(request, **_):
    _redis().sadd(JOBS_IN_HAND, request.id)


@signals.task_postrun.connect
def note_end_of_job(task_id, **_):
    _redis().srem(JOBS_IN_HAND, task_id)


def warm_up():
    """Each test empties the database, so the same few deals' lines would be shortened anew."""
    from games.engine.solver import shortening, warm_up

    warm_up()
    shortening._shorter_ending = cache(shortening._shorter_ending)
