"""Settings for the server behind the `site` fixture, which many tests share."""

import os
from functools import cache

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

JOB_WARM_UP = f"{__name__}.warm_up"
LIMIT_FACTOR = 1000
MIDDLEWARE = ["tests.support.site_reset.middleware", *MIDDLEWARE]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RUN_SCHEDULE = False  # it would write to the database behind a test's back
# As in production, a browser fetches each file once.
WHITENOISE_MAX_AGE = int(os.environ.get("TEST_STATIC_SECONDS", 3600))


def warm_up():
    """Each test empties the database, so the same few deals' lines would be shortened anew."""
    from games.engine.solver import shortening, warm_up

    warm_up()
    shortening._shorter_ending = cache(shortening._shorter_ending)
