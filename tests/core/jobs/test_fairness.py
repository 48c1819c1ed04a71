"""One visitor's hard positions must not hold up anybody else's light."""

import time

import pytest
import time_machine

from core.jobs import Queue, enqueue, job
from core.jobs.backend import Order
from core.jobs.fairness import Asker, current_asker, may_queue_job
from core.jobs.registry import job_for
from core.jobs.worker import perform
from core.limits import Allowance

HOG = Asker("hog", "203.0.113.1")
CLASSMATE = Asker("classmate", HOG.address)
STRANGER = Asker("stranger", "203.0.113.2")
processor_seconds = []


@job(Queue.LIGHT)
def search(seconds):
    processor_seconds.append(seconds)


@pytest.fixture(autouse=True)
def real_limits(settings, monkeypatch):
    settings.LIMIT_FACTOR = 1
    processor_seconds.clear()
    monkeypatch.setattr(time, "process_time", lambda: sum(processor_seconds))
    monkeypatch.setattr("core.jobs.worker.close_old_connections", lambda: None)
    with time_machine.travel("2030-01-01T00:00Z", tick=False) as clock:
        yield clock


def ran(asker, seconds, queue=Queue.LIGHT):
    before = len(processor_seconds)
    perform(Order(queue, job_for(search).name, [seconds], asker))
    return len(processor_seconds) > before


def test_after_a_few_hard_jobs_a_visitors_next_go_to_the_slow_queue(jobs, real_limits):
    assert [ran(HOG, 1) for _ in range(4)] == [True, True, False, False]
    assert jobs.queued(Queue.SLOW) == [(search, [1])] * 2
    assert ran(CLASSMATE, 0.01)
    assert ran(HOG, 1, Queue.SLOW)
    real_limits.shift(60)
    assert ran(HOG, 1)


def test_new_cookies_do_not_buy_more_time():
    assert sum(ran(Asker(f"cookie-{n}", HOG.address), 1) for n in range(50)) == 8
    assert ran(STRANGER, 1)


def test_ordinary_searches_are_never_held_against_anyone():
    assert all(ran(HOG, 0.1) for _ in range(200))


def test_the_slow_queue_is_shared_too(jobs):
    assert sum(ran(HOG, 20, Queue.SLOW) for _ in range(10)) == 3
    assert ran(STRANGER, 20, Queue.SLOW)
    assert ran(None, 20, Queue.SLOW)
    assert jobs.queued() == []


def test_a_failing_job_is_logged_and_the_worker_goes_on(caplog):
    perform(Order(Queue.LIGHT, "a.job.of.another.version"))
    assert "a.job.of.another.version() failed" in caplog.text


def test_a_large_allowance_shared_in_batches_is_still_held_to():
    allowance = Allowance("batched", 1_000, 60)
    answers = [allowance.spend("somebody") for _ in range(1_100)]
    assert 1_000 <= answers.count(True) < 1_010
    assert answers == sorted(answers, reverse=True)


@job(Queue.MAIL)
def post():
    processor_seconds.append(1)


def test_mail_is_on_nobodys_allowance(jobs):
    while may_queue_job(HOG):
        pass
    token = current_asker.set(lambda: HOG)
    queued = enqueue(post)
    current_asker.reset(token)
    assert queued
    perform(*jobs.waiting)
    assert processor_seconds == [1]
