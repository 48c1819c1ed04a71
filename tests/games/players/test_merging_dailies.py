"""Signing in costs no streak and no rank, whatever the two have played and wherever they are."""

from datetime import timedelta

import pytest

from games.daily.attempts import expire_all_dailies
from games.players.merge import merge_guest
from games.totals import progress_of
from leaderboards.models import Standing
from tests.support.clock import at
from tests.support.members import member
from tests.support.playing import make_moves, new_player, press
from tests.support.winning import begin_daily, first_move, win_daily, win_deal

pytestmark = pytest.mark.django_db
LOS_ANGELES = "America/Los_Angeles"
MINUTE = timedelta(minutes=1)


@pytest.mark.parametrize(("evening", "streak"), [("2026-05-06", 6), ("2026-05-07", 1)])
def test_an_account_whose_date_is_ahead_keeps_a_guests_live_streak(time_machine, evening, streak):
    time_machine.move_to(at("2026-03-01 12:00"), tick=False)
    account, guest = member(), new_player()
    win_daily(account, "Europe/London")
    for day in range(1, 6):
        time_machine.move_to(at(f"2026-05-0{day} 19:00", LOS_ANGELES), tick=False)
        win_daily(guest, LOS_ANGELES)
    time_machine.move_to(at(f"{evening} 19:00", LOS_ANGELES), tick=False)

    merge_guest(guest, account)
    win_daily(account)

    assert progress_of(account).current_daily_streak == streak


def test_a_daily_won_as_a_guest_is_not_abandoned_by_the_account(time_machine, client):
    time_machine.move_to(at("2026-05-10 09:00"), tick=False)
    account, guest = member(), new_player()
    win_deal(account, 1)
    win_deal(account, 2)
    begun = begin_daily(account)
    make_moves(begun, [first_move(begun.deal_number)])
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    win_daily(guest)
    merge_guest(guest, account)

    time_machine.move_to(at("2026-05-11 09:00"), tick=False)
    expire_all_dailies()

    progress = progress_of(account)
    assert (progress.abandoned, progress.win_streak, progress.current_daily_streak) == (0, 2, 1)
    client.force_login(account.user)
    assert "You won this one" in client.get("/daily/2026-05-10/").text


def press_start(player, time_machine):
    game = begin_daily(player)
    time_machine.shift(MINUTE)
    return game


def on_the_board():
    standings = Standing.objects.filter(board="daily:2026-05-10:all")
    return [(standing.result.game, standing.result.first_attempt) for standing in standings]


@pytest.mark.parametrize("signs_in", ["2026-05-10 13:00", "2026-05-13 13:00"])
def test_a_guests_win_stays_on_the_board_if_the_account_only_pressed_start(time_machine, signs_in):
    time_machine.move_to(at("2026-05-10 09:00"), tick=False)
    account, guest = member(), new_player()
    press_start(account, time_machine)
    won = win_daily(guest)
    time_machine.move_to(at(signs_in), tick=False)

    merge_guest(guest, account)

    assert on_the_board() == [(won, True)]
    assert not account.games.filter(status="playing").exists()


@pytest.mark.parametrize("guest_plays", [True, False])
@pytest.mark.parametrize("other_moves_later", [True, False])
def test_the_game_moved_in_first_goes_on_as_the_ranked_one(
    time_machine, guest_plays, other_moves_later
):
    time_machine.move_to(at("2026-05-10 09:00"), tick=False)
    account, guest = member(), new_player()
    other = press_start(account if guest_plays else guest, time_machine)
    played = make_moves(
        begin_daily(guest if guest_plays else account), [first_move(other.deal_number)]
    )
    time_machine.shift(MINUTE)
    if other_moves_later:
        make_moves(other, [first_move(other.deal_number)])

    merge_guest(guest, account)
    win_daily(account)

    assert on_the_board() == [(played, True)]


def test_a_game_that_gave_a_hint_does_not_give_way(time_machine):
    time_machine.move_to(at("2026-05-10 09:00"), tick=False)
    account, guest = member(), new_player()
    press(press_start(account, time_machine), "hint")
    time_machine.shift(MINUTE)
    win_daily(guest)

    merge_guest(guest, account)

    assert on_the_board() == []


def test_a_game_whose_end_opened_the_deal_to_study_does_not_give_way(time_machine):
    time_machine.move_to(at("2026-05-10 20:00"), tick=False)
    account, guest = member(), new_player()
    number = press_start(account, time_machine).deal_number
    make_moves(begin_daily(guest, "Pacific/Honolulu"), [first_move(number)])
    time_machine.move_to(at("2026-05-11 08:00"), tick=False)
    expire_all_dailies()
    win_deal(account, number, hints=30)
    time_machine.shift(MINUTE)
    assert win_daily(guest).result.daily_date

    merge_guest(guest, account)

    assert on_the_board() == []
