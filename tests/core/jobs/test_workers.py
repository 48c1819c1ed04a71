"""Real workers, given chores in place of the site's jobs."""

import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from core.jobs import Queue
from core.jobs.backend import Workers
from core.jobs.celery_backend import heartbeat_key
from tests.support.processes import Process, is_running, wait_until
from tests.support.server import MANAGE, clean_environment

IMPORTS = "from core.jobs import *; from tests.support.chores.jobs import *\n"


class Installation(ExitStack):
    def __init__(self, folder, **variables):
        super().__init__()
        self.folder = folder
        self.environment = clean_environment(
            FREECELL_DATA_DIR=folder,
            DJANGO_SETTINGS_MODULE="tests.support.chores.settings",
            **variables,
        )

    def start(self, *arguments):
        log = self.folder / f"{arguments[0]}.log"
        return self.enter_context(Process([*MANAGE, *arguments], log, env=self.environment))

    def run(self, script):
        shell = self.start("shell", "--no-imports", "-c", IMPORTS + script)
        assert shell.popen.wait(60) == 0, shell.output()
        return shell.output()

    def marks(self):
        path = self.folder / "marks"
        return path.read_text().split() if path.exists() else []


@pytest.fixture
def on_celery(tmp_path, redis):
    with Installation(tmp_path, REDIS_URL=redis.url) as installation:
        yield installation


def test_mail_goes_by_the_slow_queue_unless_it_has_a_worker(on_celery, redis):
    on_celery.start("worker", "slow", "--processes=1")
    on_celery.start("beat")
    on_celery.run("assert enqueue(post, 'asked')")
    wait_until(lambda: "asked" in on_celery.marks(), "the mail that was asked for", 20)
    wait_until(lambda: on_celery.marks().count("scheduled") >= 3, "the scheduled mail", 20)
    assert redis.client.llen("mail") == 0

    redis.client.set(heartbeat_key(Queue.MAIL, Workers.READY), 1)
    wait_until(lambda: redis.client.llen("mail"), "mail on its own queue")


def test_a_worker_goes_on_after_redis_was_away_when_its_job_ended(on_celery, redis):
    def give(job):
        beating = heartbeat_key(Queue.MAIL, Workers.READY)
        wait_until(lambda: redis.client.exists(beating), "the worker")
        on_celery.run(f"assert enqueue({job})")

    on_celery.start("worker", "mail", "--processes=1")
    give("wait_for_the_word")
    wait_until(lambda: "waiting" in on_celery.marks(), "the job to begin")

    redis.kill()
    (on_celery.folder / "word").touch()
    wait_until(lambda: "ended" in on_celery.marks(), "the job to end")
    redis.start()

    give("post, 'afterwards'")
    wait_until(lambda: "afterwards" in on_celery.marks(), "the next job")


@pytest.mark.parametrize("backend", ["celery", "local"])
def test_a_process_that_is_frozen_or_stuck_is_replaced_and_its_queue_goes_on(
    backend, tmp_path, request
):
    """Each queue has one process. The mail's is frozen while idle, and the slow one is stuck."""
    variables = {"REDIS_URL": request.getfixturevalue("redis").url} if backend == "celery" else {}
    script = """
import time
from core.jobs.backend import current_backend
current_backend().start()
enqueue(tell_pid)
while not (settings.DATA_DIR / "frozen").exists():
    time.sleep(0.05)
assert enqueue(hang) and enqueue(dust, "after-hanging")
while True:  # whoever needs a job asks again, since one dies with its process
    enqueue(post, "after-freezing")
    time.sleep(1)
"""
    with Installation(tmp_path, **variables) as site:
        if backend == "celery":
            site.start("worker", "slow", "--processes=1")
            site.start("worker", "mail", "--processes=1")
            beating = request.getfixturevalue("redis").client.exists
            wait_until(lambda: beating(heartbeat_key(Queue.MAIL, Workers.READY)), "the worker")
        site.start("shell", "--no-imports", "-c", IMPORTS + script)
        [pid] = wait_until(lambda: list(filter(str.isdigit, site.marks())), "the first job")
        frozen = psutil.Process(int(pid))
        frozen.suspend()
        (tmp_path / "frozen").touch()
        wait_until(lambda: {"after-freezing", "after-hanging"} <= set(site.marks()), "later jobs")
        assert not is_running(frozen)


@pytest.mark.parametrize("backend", ["celery", "local"])
def test_a_request_hears_of_the_end_of_its_own_job_and_no_other(backend, tmp_path, request):
    variables = {"REDIS_URL": request.getfixturevalue("redis").url} if backend == "celery" else {}
    script = """
import time
from core.jobs import waiting
from core.jobs.backend import current_backend
current_backend().start()
while current_backend().workers(Queue.LIGHT) != "ready":
    time.sleep(0.05)
marks = lambda: (settings.DATA_DIR / "marks").read_text().split()

assert enqueue_and_wait(glow_on_the_word) is Fate.QUEUED
(settings.DATA_DIR / "word").touch()
waiting.LONGEST_WAIT_SECONDS = 30
assert enqueue_and_wait(glow_slowly, "second") is Fate.ENDED
assert "second" in marks()

if settings.REDIS_URL:
    current_backend()._redis.client_kill_filter(_type="pubsub")
    assert enqueue_and_wait(glow_slowly, "third") is not Fate.REFUSED
    assert enqueue_and_wait(glow_slowly, "fourth") is Fate.ENDED
    assert {"third", "fourth"} <= set(marks())
"""
    with Installation(tmp_path, **variables) as site:
        if backend == "celery":
            site.start("worker", "light", "--processes=1")
        site.run(script)


def test_a_local_worker_whose_server_has_gone_ends_quietly(tmp_path):
    script = "from core.jobs.local_worker import main; main()"
    with subprocess.Popen(
        [sys.executable, "-c", script, "mail", "0"],
        env=Installation(tmp_path).environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as worker:
        worker.stdout.close()
        assert worker.stderr.read() == b""
