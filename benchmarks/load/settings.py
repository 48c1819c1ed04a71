"""The real settings, and one more route: the least that a Django view can do, to compare with."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.urls"
# Members sign up before anything is measured.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
