import json

import pytest
from django.db import transaction

from core.jobs import Queue, enqueue, enqueue_on_commit, job, local
from core.jobs.backend import Order
from core.jobs.registry import scheduled_jobs


@job(Queue.SLOW)
def note(number):
    pass


def test_a_job_waits_for_the_commit_and_is_forgotten_on_a_rollback(jobs, transactional_db):
    with transaction.atomic():
        enqueue_on_commit(note, 1)
        assert jobs.waiting == []
    with transaction.atomic():
        enqueue_on_commit(note, 2)
        transaction.set_rollback(True)
    assert jobs.queued() == [(note, [1])]


def test_only_a_job_can_be_queued():
    with pytest.raises(TypeError, match="not marked with @job"):
        enqueue(print)


def test_the_schedule_finds_the_jobs_of_every_topic():
    names = {each.name for each, _ in scheduled_jobs()}
    assert {"games.daily.jobs.store_coming_dailies", "games.operations.jobs.prune_guests"} <= names


def test_the_local_queue_keeps_order_drops_repeats_and_is_bounded(monkeypatch):
    monkeypatch.setattr(local, "MAX_WAITING", 3)
    waiting = local.WaitingJobs()
    accepted = [waiting.put(Order(Queue.SLOW, name)) for name in "abacd"]
    assert accepted == [True, True, True, True, False]
    assert [json.loads(waiting.take(0)[0])[1] for _ in range(3)] == ["a", "b", "c"]
    assert waiting.take(0) is None
