"""Data stored by an earlier version is migrated to this one, and played on."""

from datetime import timedelta

import pytest
from django.contrib.contenttypes.models import ContentType

from accounts.models import Player
from core.backups import restore
from games.totals import progress_of
from tests.support import stored_data as stored
from tests.support.members import member, shown, sign_in
from tests.support.positions import DEAL_4_WIN
from tests.support.web_player import WebPlayer, through
from tests.support.winning import begin_daily, play_to_win


@pytest.mark.both_ways
def test_everyone_plays_on(transactional_db, time_machine, client, run_jobs):
    with stored.BACKUP.open("rb") as backup:
        restore(backup)
    ContentType.objects.clear_cache()
    time_machine.move_to(stored.STORED_AT + timedelta(days=1))

    guest = WebPlayer(through(client))
    guest.cookies["guest"] = stored.GUEST_TOKEN
    guest.open("/")
    run_jobs()
    assert guest.verdict() == "green"
    guest.command("redo")
    for move in DEAL_4_WIN[stored.GUEST_MOVES + 1 :]:
        reply = guest.move(move)
    assert reply.is_a_win

    assert sign_in(client, stored.MEMBER_EMAIL).status_code == 302
    player = Player.objects.get(user__email=stored.MEMBER_EMAIL)
    assert progress_of(player).daily_streak == stored.STREAK
    play_to_win(begin_daily(player))
    assert progress_of(player).daily_streak == stored.STREAK + 1

    ranking = shown(client.get("/leaderboards/deal/4/"))
    assert ranking == [(1, stored.MEMBER_NAME), (2, stored.RIVAL_NAME)]
    assert member().pk > player.pk
