"""Standings kept up change by change must equal standings derived afresh."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from io import StringIO
from random import Random
from threading import Barrier

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.transaction import atomic
from django.test.utils import CaptureQueriesContext

from accounts.listing import set_barred, set_opted_out
from games.daily.dates import DAY
from games.models import Result
from games.players.merge import merge_guest
from games.totals import changing_progress
from leaderboards.models import Standing
from leaderboards.moderation import set_entry_hidden
from tests.support.clock import at
from tests.support.members import assert_bands_count_the_standings, member, record
from tests.support.playing import new_player
from tests.support.racing import interrupt
from tests.support.winning import begin_daily, declare_won, win_daily, win_deal

pytestmark = pytest.mark.both_ways


def standings():
    rows = Standing.objects.values_list("board", "player", "points", "result", "sort_key")
    return {(*facts, bytes(key)) for *facts, key in rows}


def assert_a_rebuild_changes_nothing():
    assert_bands_count_the_standings()
    kept_up = standings()
    call_command("rebuild_leaderboards", stdout=StringIO())
    assert standings() == kept_up != set()
    assert_bands_count_the_standings()


def random_win(player, chance):
    deal = chance.randint(1, 3)
    day = date(2026, 2, deal)
    is_ranked = chance.random() < 0.5 and not player.results.filter(daily_date=day).exists()
    return record(
        player,
        chance.choice([0, 700, 701, 900]),
        deal,
        stars=chance.randint(1, 3),
        undos=chance.randint(0, 1),
        in_the_dark=chance.random() < 0.5,
        daily_date=day if is_ranked else None,
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_changes(db, seed):
    chance = Random(seed)
    players = [member() for _ in range(4)]
    for _ in range(40):
        player = chance.choice(players)
        random_win(player, chance)
        result = chance.choice(list(player.results.order_by("pk")))
        match chance.randrange(8):
            case 0 | 1:
                set_entry_hidden(result, not result.hidden)
            case 2:
                set_opted_out(player, chance.random() < 0.3)
            case 3:
                set_barred(player, chance.random() < 0.3)
            case 4:  # A bonus for par that was not known at the win.
                with changing_progress(player, [result.deal_number]):
                    Result.objects.filter(pk=result.pk).update(score=result.score + 100)
            case 5 if chance.random() < 0.3:
                player.user.delete()
                players[players.index(player)] = member()
    assert_a_rebuild_changes_nothing()


def test_many_players_winning_at_once(transactional_db):
    players = [member() for _ in range(4)]
    start = Barrier(2 * len(players))

    def win_some(seed):
        chance, player = Random(seed), players[seed // 2]
        start.wait()
        try:
            for _ in range(6):
                score, deal = chance.choice([700, 800, 900]), chance.randint(1, 3)
                record(player, score, deal, stars=chance.randint(1, 3))
        finally:
            connection.close()

    with ThreadPoolExecutor(start.parties) as pool:
        list(pool.map(win_some, range(start.parties)))
    assert Result.objects.count() == 48
    assert_a_rebuild_changes_nothing()


def test_a_win_makes_no_more_queries_after_many_others(db):
    def queries_of_a_win(deal):
        with CaptureQueriesContext(connection) as queries:
            record(player, deal=deal)
        return len(queries)

    player = member()
    counts = [queries_of_a_win(deal) for deal in range(1, 20)]
    assert len(set(counts[1:])) == 1


@pytest.mark.skipif(not settings.TEST_ON_POSTGRES, reason="SQLite's transactions take turns")
@pytest.mark.parametrize("way", ["win", "merge"])
def test_a_win_that_also_ends_yesterdays_daily_does_not_deadlock_with_another(
    transactional_db, time_machine, way
):
    late, other, guest = member(), member(), new_player()
    time_machine.move_to(at("2026-05-08 12:00"), tick=False)
    win_daily(late)
    time_machine.shift(DAY)
    win_daily(late)
    time_machine.shift(DAY)
    begin_daily(late)
    time_machine.move_to(at("2026-05-11 01:00"), tick=False)
    win_daily(late)
    for number in 1, 2, 3:
        win_deal(other, number)
    win_deal(guest, 1)
    todays = begin_daily(other)
    time_machine.move_to(at("2026-05-11 07:00"), tick=False)

    interrupt(
        atomic(lambda: win_deal(late, 1) if way == "win" else merge_guest(guest, late)),
        atomic(lambda: declare_won(todays)),
        when=lambda queries: any("INSERT INTO leaderboards_band" in sql for sql in queries[:-1]),
    )

    assert (late.results.count(), other.results.count()) == (4, 4)
    assert_bands_count_the_standings()
