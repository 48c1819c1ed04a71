import gc

import hypothesis
import pytest
from django.core.cache import cache
from django.test import TransactionTestCase

from core import crowding, limits
from core.jobs import Queue, waiting
from core.jobs.backend import current_backend
from tests.support.emptying import empty_the_database
from tests.support.mail_server import MailServer

pytest.register_assert_rewrite("tests.support.other_browsers", "tests.support.web_visitor")
pytest_plugins = [
    "tests.support.browser_fixtures",
    "tests.support.github",
    "tests.support.server_fixtures",
]

# The same examples in every run, however slow the machine.
hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")

# What pytest-django calls after `transactional_db`.
TransactionTestCase._fixture_teardown = lambda _: empty_the_database()


def pytest_collection_finish():
    gc.freeze()  # All that is loaded by now stays, so the collector need not keep looking at it.


@pytest.fixture(autouse=True)
def jobs():
    """The held job queue: `.queued()` lists it, and `.reachable = False` takes it down."""
    cache.clear()
    limits._unshared.clear()
    limits._spent.clear()
    crowding._threads = crowding._counted_at = crowding._told_at = waiting._backlog = 0
    backend = current_backend()
    backend.reset()
    return backend


@pytest.fixture
def run_jobs(jobs):
    """Call it to run the jobs queued so far, or those of one queue: `run_jobs(Queue.LIGHT)`."""
    return jobs.run


@pytest.fixture
def sent_mail(run_jobs, mailoutbox):
    """Call it to deliver the outbox. It gives all that has been sent, or that to one address."""

    def deliver(to=None):
        run_jobs(Queue.MAIL)
        return [message for message in mailoutbox if to is None or message.to == [to]]

    return deliver


@pytest.fixture
def smtp(settings):
    """A real mail server, to which this process sends."""
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def confirmation_required(settings):
    """As in production with a mail server."""
    settings.FREECELL_PRODUCTION, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
