"""The real settings, with a throwaway data folder and jobs that wait for `run_jobs`."""

import atexit
import os
import shutil
import tempfile

# Nothing that the developer has set for their own server may reach a test.
for name in [*os.environ]:
    if name.startswith("FREECELL_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]

os.environ["FREECELL_DATA_DIR"] = tempfile.mkdtemp(prefix="freecell-test-")
atexit.register(shutil.rmtree, os.environ["FREECELL_DATA_DIR"], ignore_errors=True)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running

TEST_ON_POSTGRES = os.environ.get("TEST_DATABASE") == "postgres"
if TEST_ON_POSTGRES:
    # The `postgres` fixture starts the server and supplies its port.
    os.environ["DATABASE_URL"] = "postgres://freecell@127.0.0.1:1/freecell"

from config.settings import DATABASES  # noqa: E402
from tests.support.quick_settings import *  # noqa: E402, F403

os.environ.pop("DATABASE_URL", None)  # commands that tests start get the default
if not TEST_ON_POSTGRES:
    # A file, not memory, so that a real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}

LIMIT_FACTOR = 1000  # tests play faster than anyone; those of the limits set this to 1
JOB_BACKEND = "tests.support.held_jobs.HeldJobs"
WHITENOISE_AUTOREFRESH = True  # or every test client would scan all the static files
