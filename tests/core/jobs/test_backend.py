import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from core.jobs import Queue, enqueue, enqueue_on_commit, job, keep_asking, local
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
    assert {
        "games.daily.deals.store_coming_dailies",
        "games.packs.jobs.pack_games",
        "games.players.deletion.prune_guests",
    } <= names


def test_the_local_queue_keeps_order_drops_repeats_and_is_bounded(monkeypatch):
    monkeypatch.setattr(local, "MAX_WAITING", 3)
    waiting = local.WaitingJobs()
    accepted = [bool(waiting.put(Order(Queue.SLOW, name))) for name in "abacd"]
    assert accepted == [True, True, True, True, False]
    assert [json.loads(waiting.take(0)[0])[1] for _ in range(3)] == ["a", "b", "c"]
    assert waiting.take(0) is None


def test_a_job_is_asked_for_again_only_once_it_may_be_lost(jobs, time_machine):
    noted = [None]

    def ask():
        patience = timedelta(seconds=30)
        return keep_asking(note, 1, asked_at=noted[-1], patience=patience, note=noted.append)

    jobs.reachable = False
    assert (ask(), noted) == (False, [None])
    jobs.reachable = True
    start = timezone.now()
    # The last is a clock that has stepped back.
    for seconds, times_asked in ((0, 1), (29, 1), (30, 2), (31, 2), (-1, 3)):
        time_machine.move_to(start + timedelta(seconds=seconds), tick=False)
        assert ask()
        assert len(jobs.queued()) == len(noted) - 1 == times_asked
