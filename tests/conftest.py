import pytest
from django.core.cache import cache

from core.jobs import allowances
from core.jobs.backend import current_backend

pytest_plugins = ["tests.support.browser_fixtures", "tests.support.server_fixtures"]


@pytest.fixture(autouse=True)
def jobs():
    """The held job queue: `.queued()` lists it, and `.reachable = False` takes it down."""
    cache.clear()
    allowances._unshared.clear()
    backend = current_backend()
    backend.reset()
    return backend


@pytest.fixture
def run_jobs(jobs):
    """Call it to run the jobs queued so far, or those of one queue: `run_jobs(Queue.LIGHT)`."""
    return jobs.run
