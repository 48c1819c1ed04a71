from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.jobs import prune_sessions
from accounts.models import Player, User
from accounts.players import player_of
from games.light import jobs as light_jobs
from games.models import CachedVerdict, Game
from games.play import start_game
from games.players import deletion

pytestmark = [pytest.mark.django_db, pytest.mark.both_ways]


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_the_newest_verdicts_are_kept(monkeypatch, run_jobs):
    monkeypatch.setattr(light_jobs, "MOST_CACHED_VERDICTS", 3)
    monkeypatch.setattr(light_jobs, "VERDICTS_AT_A_TIME", 2)
    for age in range(10):
        CachedVerdict.objects.create(key=age, created_at=days_ago(age))
    light_jobs.prune_verdicts()
    assert CachedVerdict.objects.count() == 8
    run_jobs()
    assert sorted(CachedVerdict.objects.values_list("key", flat=True)) == ["0", "1", "2"]


def test_only_guests_whose_cookie_has_expired_are_deleted(monkeypatch, run_jobs):
    monkeypatch.setattr(deletion, "GUESTS_AT_A_TIME", 2)
    for _ in range(3):
        start_game(Player.objects.create(last_played_at=days_ago(402)), 1)
    # The stored date can lag a day behind the cookie.
    just_in_time = Player.objects.create(last_played_at=days_ago(400.9))
    member = player_of(User.objects.create_user("member@example.com"))
    Player.objects.filter(pk=member.pk).update(last_played_at=days_ago(4000))
    deletion.prune_guests()
    run_jobs()
    assert set(Player.objects.all()) == {just_in_time, member}
    assert not Game.objects.exists()


def test_only_expired_sessions_are_deleted():
    Session.objects.create(pk="old", expire_date=days_ago(1))
    Session.objects.create(pk="live", expire_date=days_ago(-1))
    prune_sessions()
    assert Session.objects.get().pk == "live"
