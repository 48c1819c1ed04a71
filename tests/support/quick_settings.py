"""The real settings, without costs that show nothing. The tests' other settings start here."""

import gc

from config.settings import *  # noqa: F403

# The real hasher takes a third of a second over each password.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Filling the stock takes seconds. A test that needs a shuffle stores one.
SHUFFLE_STOCK = dict.fromkeys(["easy", "medium", "hard", "expert"], 0)
# Starting makes little garbage, and the tests start hundreds of processes.
gc.set_threshold(50_000)
