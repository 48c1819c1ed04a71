"""The server's clock steps back, as when it is corrected."""

from datetime import date, timedelta

import pytest

from games.daily.deals import deal_of
from games.deals import ask_for_facts
from games.learning.jobs import ask_for_review
from games.play import advise, open_choice, start_game
from games.players.choice import choice_about
from games.players.merge import merge_guest
from tests.support.playing import make_moves, new_player, reloaded
from tests.support.positions import DEAL_4_WIN
from tests.support.uploading import actions
from tests.support.winning import begin, win_daily, win_deal

STEP = timedelta(hours=-2)


@pytest.mark.parametrize("first_try", [win_deal, begin])
def test_a_replay_is_not_a_first_attempt(player, clock, first_try):
    first_try(player, 1)
    begin(player, 2)
    clock.shift(STEP)
    assert not win_deal(player, 1).result.first_attempt


def test_a_rehearsed_daily_is_not_ranked(player, clock):
    guest = new_player()
    win_deal(guest, deal_of(date(2026, 5, 10)))
    merge_guest(guest, player)
    clock.shift(STEP)
    assert win_daily(player, "Pacific/Honolulu").result.daily_date is None


def test_a_merge_still_asks_which_game_to_keep(player, clock):
    guest = new_player()
    ours, theirs = begin(player, 1), begin(guest, 2)
    clock.shift(STEP)
    merge_guest(guest, player)
    assert choice_about(player, theirs.pk) == (ours, theirs)


def test_moves_made_offline_are_still_asked_about(player, clock, uploader, game):
    make_moves(game, DEAL_4_WIN[2:4])
    clock.shift(STEP)
    uploader.upload(game, actions("undo"))
    assert open_choice(player).current == game


def test_a_game_in_progress_is_not_doubted_and_its_clock_goes_on(clock, uploader, game):
    uploader.report(game, "here", 600)
    clock.shift(STEP)
    uploader.report(game, "here", 610)
    clock.shift(300)
    uploader.report(game, "here", 900, offline=True)
    assert (reloaded(game).unranked, reloaded(game).clock_counted.seconds) == ("", 900)


@pytest.mark.parametrize(
    "ask",
    [lambda game: advise(reloaded(game)), ask_for_review, lambda _: ask_for_facts(32_001)],
    ids=["light", "review", "par"],
)
def test_a_lost_job_is_asked_for_again(player, clock, jobs, ask):
    game = start_game(player, 32_001)
    ask(game)
    jobs.reset()
    clock.shift(STEP)
    ask(game)
    assert jobs.queued()
