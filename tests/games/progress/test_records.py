from datetime import date, timedelta

import pytest

from games.deals import par_of, shortest_line
from games.engine.deals import deal
from games.models import Result
from games.play import start_game
from games.progress.deal_table import deal_table_of, next_unsolved
from games.progress.jobs import complete_overdue_results, complete_result
from games.progress.milestones import rank_for
from games.progress.summary import summary_for
from games.progress.unlocks import next_unlock, unlocked_looks
from games.totals import progress_of
from tests.support.clock import at
from tests.support.playing import make_moves, new_player, press, reloaded
from tests.support.winning import begin, first_move, play_to_win, win_deal, winning_line

BEYOND_THE_CATALOGUE = 32_001


@pytest.fixture
def player(db):
    return new_player()


def counts(player):
    progress = progress_of(player)
    return progress.played, progress.won, progress.abandoned, progress.win_streak


def firsts(game):
    return [first["name"] for first in Result.objects.get(game=game).firsts]


def test_a_win_is_recorded_from_the_game_and_only_once(player, time_machine):
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    game = make_moves(start_game(player, 4), winning_line(4)[:1])
    time_machine.shift(timedelta(seconds=26))
    play_to_win(game).announce_end()
    result, moves = Result.objects.get(), len(winning_line(4))
    bonus = 100 if moves <= par_of(4) else 0
    assert (result.moves, result.seconds, result.stars) == (moves, 26, 3)
    assert result.score == 1000 - 2 * moves - 5 + bonus
    assert (result.first_attempt, result.daily_date) == (True, None)
    assert counts(player) == (1, 1, 0, 1)


def test_a_deal_is_played_at_its_first_move_and_restarting_abandons_nothing(player):
    game = press(start_game(player, 1), "hint")
    assert counts(player) == (0, 0, 0, 0)
    game = press(make_moves(game, [first_move(1)]), "restart")
    make_moves(game, [first_move(1)])
    assert counts(player) == (1, 0, 0, 0)


def test_starting_another_deal_ends_the_win_streak(player):
    win_deal(player, 1)
    win_deal(player, 2)
    begin(player, 3)
    assert counts(player) == (3, 2, 0, 2)
    begin(player, 4)
    assert counts(player) == (4, 2, 1, 0)
    assert (progress_of(player).longest_win_streak, progress_of(player).win_rate) == (2, 67)


def test_pasted_boards_and_deals_that_cannot_be_won_touch_no_statistic(player):
    win_deal(player, 1)
    begin(player, 11982)
    start_game(player, 2)
    pasted = make_moves(start_game(player, deal(4)), winning_line(4))
    assert pasted.is_won
    assert counts(player) == (1, 1, 0, 1)
    assert summary_for(pasted).result is None


def test_only_the_first_game_of_a_deal_is_a_first_attempt(player):
    begin(player, 1)
    assert win_deal(player, 2).result.first_attempt
    assert not win_deal(player, 1).result.first_attempt
    assert not win_deal(player, 2).result.first_attempt


def test_stars_are_the_best_on_each_deal(player):
    stars = []
    for number, figures in [(1, {"moves": 101}), (1, {}), (1, {"hints": 1}), (500, {"undos": 1})]:
        win_deal(player, number, **figures)
        stars.append(progress_of(player).stars)
    assert stars == [1, 3, 3, 5]
    assert (progress_of(player).deals_won, progress_of(player).table_solved) == (2, 1)
    assert [entry.stars for entry in deal_table_of(player)] == [3] + [0] * 99


def test_a_record_is_announced_when_it_is_beaten(player):
    assert firsts(win_deal(player, 1, moves=120, seconds=100, light=False)) == [
        "first_win",
        "in_the_dark",
    ]
    begin(player, 2)
    assert firsts(win_deal(player, 3, moves=120, seconds=99, undos=1)) == ["best_time"]
    assert firsts(win_deal(player, 4, moves=119, seconds=99, undos=1)) == [
        "fewest_moves",
        "longest_win_streak",
    ]


def test_ranks_and_unlocks_come_at_their_thresholds(player):
    assert {look.key for look in unlocked_looks(None)} == {"classic"}
    earned = {}
    for number in range(1, 101):
        for first in win_deal(player, number, moves=101).result.firsts:
            if first["kind"] in ("rank", "unlock"):
                earned[first["name"]] = number
        if number == 12:
            assert next_unlock(progress_of(player)).remaining == "3 more stars"
    assert earned == {
        **{"apprentice": 10, "journeyman": 25, "master": 50, "grandmaster": 100},
        **{"back_aurora": 5, "back_tide": 15, "back_crown": 100},
        **{"table_emerald": 10, "table_plum": 25, "table_dawn": 45},
    }
    assert rank_for(9).name == "Novice"
    assert next_unsolved(player, 100) is None


def test_next_is_the_next_unsolved_table_deal(player):
    win_deal(player, 1)
    win_deal(player, 99)
    assert summary_for(win_deal(player, 98)).next_in_deal_table == 100
    assert summary_for(win_deal(player, 100)).next_in_deal_table == 2
    assert summary_for(win_deal(player, 101)).next_in_deal_table is None


def test_the_week_counts_distinct_deals_from_monday(player, time_machine):
    time_machine.move_to(at("2026-05-10 23:59"), tick=False)
    win_deal(player, 1)
    win_deal(player, 2)
    time_machine.move_to(at("2026-05-11 00:00"), tick=False)
    win_deal(player, 2)
    win_deal(player, 2)
    progress = progress_of(player)
    assert (progress.week, progress.week_deals_won, progress.deals_won) == (date(2026, 5, 11), 1, 2)


def test_a_par_not_yet_known_is_added_once_even_if_its_job_was_lost(
    player, jobs, run_jobs, time_machine
):
    jobs.reachable = False
    game = play_to_win(start_game(player, BEYOND_THE_CATALOGUE))
    run_jobs()
    before = Result.objects.get().score
    assert not summary_for(game).is_complete

    jobs.reachable = True
    time_machine.move_to(game.ended_at + timedelta(minutes=2))
    complete_overdue_results()
    run_jobs()
    complete_result(str(game.pk))
    summary = summary_for(reloaded(game))
    assert summary.result.score == summary.tally.score == before + 100
    assert summary.shortest == len(shortest_line(BEYOND_THE_CATALOGUE)) <= game.moves
