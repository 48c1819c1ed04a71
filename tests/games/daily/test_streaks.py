"""The daily streak, under a clock that the tests set."""

from datetime import date, timedelta

import pytest

from games.daily.attempts import expire_all_dailies
from games.daily.dates import DAY
from games.daily.streaks import recount_streaks_around
from games.daily.time_zones import change_zone
from games.models import ForgivenDate, Game
from games.play import Refused, Stale
from games.progress.summary import summary_for
from games.progress.unlocks import unlocked_looks
from games.totals import progress_of
from tests.support.clock import at
from tests.support.playing import make_moves, new_player, reloaded
from tests.support.winning import begin_daily, declare_won, first_move, win_daily, win_deal

EAST, WEST, LONDON = "Pacific/Kiritimati", "Etc/GMT+12", "Europe/London"


@pytest.fixture
def player(db):
    return new_player()


@pytest.fixture
def go_to(time_machine):
    return lambda text, zone="UTC": time_machine.move_to(at(text, zone), tick=False)


def streak(player):
    return progress_of(player).current_daily_streak


def looks(player):
    return {look.full_name for look in unlocked_looks(player)}


def test_streaks_unlock_at_7_and_30_days_and_the_unlocks_outlive_them(player, go_to, time_machine):
    go_to("2026-03-15 12:00")
    for days in range(1, 31):
        game = win_daily(player, LONDON)
        assert streak(player) == days
        assert ("Ember card back" in looks(player)) == (days >= 7)
        assert ("Aurora table" in looks(player)) == (days >= 30)
        is_announced = {"kind": "unlock", "name": "back_ember"} in game.result.firsts
        assert is_announced == (days == 7)
        time_machine.shift(DAY)
    time_machine.shift(DAY)
    assert streak(player) == 0
    win_daily(player)
    assert (streak(player), progress_of(player).longest_daily_streak) == (1, 30)
    assert {"Ember card back", "Aurora table"} <= looks(player)


@pytest.mark.parametrize("zone", [LONDON, EAST, WEST, "Asia/Kathmandu"])
def test_midnight_divides_the_days(player, go_to, zone):
    go_to("2026-05-10 23:59:59", zone)
    assert win_daily(player, zone).daily_date == date(2026, 5, 10)
    go_to("2026-05-11 00:00:00", zone)
    assert win_daily(player).daily_date == date(2026, 5, 11)
    go_to("2026-05-12 23:59:59", zone)
    assert streak(player) == 2
    go_to("2026-05-13 00:00:00", zone)
    assert streak(player) == 0


@pytest.mark.parametrize(
    ("zone", "first"),
    [
        (LONDON, date(2026, 3, 28)),
        (LONDON, date(2026, 10, 24)),
        ("America/Santiago", date(2026, 9, 5)),
        ("America/Havana", date(2026, 10, 31)),
    ],
)
@pytest.mark.parametrize("hour", ["00:30", "23:30"])
def test_daylight_saving_neither_gains_nor_loses_a_day(player, go_to, zone, first, hour):
    for days in range(3):
        go_to(f"{first + DAY * days} {hour}", zone)
        assert streak(player) == days
        assert win_daily(player, zone).daily_date == first + DAY * days
    assert streak(player) == 3


@pytest.mark.parametrize("zone", [LONDON, EAST, WEST])
def test_a_daily_begun_on_its_day_has_six_hours_of_grace(player, go_to, zone):
    go_to("2026-05-09 12:00", zone)
    win_daily(player, zone)
    go_to("2026-05-10 23:59", zone)
    game = begin_daily(player)
    go_to("2026-05-11 05:59:59", zone)
    assert streak(player) == 1
    assert declare_won(game).result.daily_date == date(2026, 5, 10)
    assert streak(player) == 2


def test_grace_is_six_real_hours_on_a_night_when_the_clocks_change(player, go_to):
    go_to("2026-03-28 23:00", LONDON)
    begin_daily(player, LONDON)
    assert player.dailies.get().deadline == at("2026-03-29 07:00", LONDON)


def test_yesterday_can_be_finished_after_today(player, go_to):
    go_to("2026-05-10 23:50")
    yesterdays = begin_daily(player)
    go_to("2026-05-11 00:10")
    win_daily(player)
    declare_won(yesterdays)
    assert streak(player) == 2


def test_after_the_grace_a_move_finds_the_daily_abandoned(player, go_to):
    go_to("2026-05-09 12:00")
    win_daily(player)
    go_to("2026-05-10 23:00")
    game = begin_daily(player)
    make_moves(game, [first_move(game.deal_number)])
    go_to("2026-05-11 06:00:01")
    with pytest.raises((Refused, Stale)):
        make_moves(game, [f"{game.opening.columns[1][-1]}>b"])
    progress = progress_of(player)
    assert reloaded(game).status == Game.Status.ABANDONED
    assert (progress.played, progress.abandoned, progress.win_streak) == (2, 1, 0)
    assert streak(player) == 0


def test_the_job_abandons_only_dailies_whose_time_is_up_and_counts_each_once(db, go_to):
    early, late, idle = new_player(), new_player(), new_player()
    go_to("2026-05-10 09:00")
    for player, zone in ((early, "UTC"), (late, "America/New_York")):
        game = begin_daily(player, zone)
        make_moves(game, [first_move(game.deal_number)])
    begin_daily(idle)
    go_to("2026-05-11 07:00")
    expire_all_dailies()
    expire_all_dailies()
    players = (early, late, idle)
    assert [one.games.get().status for one in players] == ["abandoned", "playing", "abandoned"]
    assert [progress_of(one).abandoned for one in players] == [1, 0, 0]


def test_a_daily_that_ran_out_ends_the_win_streak_before_a_later_win(player, go_to):
    go_to("2026-05-10 12:00")
    win_deal(player, 1)
    game = begin_daily(player)
    make_moves(game, [first_move(game.deal_number)])
    go_to("2026-05-12 12:00")
    win_deal(player, 2)
    expire_all_dailies()
    assert progress_of(player).win_streak == 1


def test_a_date_skipped_by_a_change_of_zone_neither_breaks_nor_adds(player, go_to):
    go_to("2026-05-10 12:00", WEST)
    win_daily(player, WEST)
    change_zone(player, EAST, EAST)
    assert begin_daily(player).is_won
    go_to("2026-05-12 23:00", EAST)
    assert streak(player) == 1
    assert win_daily(player).daily_date == date(2026, 5, 12)
    assert streak(player) == 2


def test_moving_west_does_not_bring_back_a_missed_day(player, go_to, time_machine):
    go_to("2026-05-09 12:00", EAST)
    win_daily(player, EAST)
    go_to("2026-05-11 00:30", EAST)
    change_zone(player, WEST, WEST)
    assert streak(player) == 0
    time_machine.shift(timedelta(hours=24))
    assert win_daily(player).daily_date == date(2026, 5, 11)
    assert streak(player) == 1


def test_a_day_made_longer_by_moving_west_keeps_its_game_open(player, go_to):
    go_to("2026-05-10 09:00", LONDON)
    game = begin_daily(player, LONDON)
    change_zone(player, "America/Los_Angeles", "America/Los_Angeles")
    go_to("2026-05-11 05:00", "America/Los_Angeles")
    expire_all_dailies()
    assert reloaded(game).is_playing


def test_a_forgiven_date_mends_a_streak_without_adding_to_it(player, go_to):
    for day in (9, 10, 13):
        go_to(f"2026-05-{day:02} 12:00")
        win_daily(player)
    for day, expected in ((11, 1), (12, 3)):
        recount_streaks_around(
            ForgivenDate.objects.create(date=date(2026, 5, day)).date.isoformat()
        )
        assert streak(player) == expected
    ForgivenDate.objects.filter(date=date(2026, 5, 12)).delete()
    recount_streaks_around(date(2026, 5, 12).isoformat())
    assert (streak(player), progress_of(player).longest_daily_streak) == (1, 3)


def test_forgiving_a_long_outage_day_by_day_revives_a_lapsed_streak(player, go_to):
    go_to("2026-05-01 12:00")
    win_daily(player)
    go_to("2026-05-10 12:00")
    for day in range(2, 10):
        assert streak(player) == 0
        recount_streaks_around(
            ForgivenDate.objects.create(date=date(2026, 5, day)).date.isoformat()
        )
    assert streak(player) == 1


@pytest.mark.parametrize(("finishes", "expected"), [(True, 7), (False, 1)])
def test_winning_today_first_keeps_the_streak_while_yesterday_has_grace(
    player, go_to, finishes, expected
):
    for day in range(1, 6):
        go_to(f"2026-05-0{day} 12:00")
        win_daily(player)
    go_to("2026-05-06 23:50")
    yesterdays = begin_daily(player)
    go_to("2026-05-07 00:30")
    win_daily(player)
    assert streak(player) == 5

    if finishes:
        declare_won(yesterdays)
    go_to("2026-05-07 06:01")
    expire_all_dailies()
    assert streak(player) == expected


@pytest.mark.parametrize("new_zone", ["Europe/Paris", "America/Los_Angeles"])
def test_a_win_in_the_grace_says_that_the_next_deal_is_ready_in_any_zone(player, go_to, new_zone):
    go_to("2026-05-10 23:50", LONDON)
    game = begin_daily(player, LONDON)
    go_to("2026-05-11 00:30", LONDON)
    change_zone(player, new_zone, new_zone)
    assert summary_for(declare_won(game)).next_daily_at == at("2026-05-11 00:30", LONDON)
