from datetime import date, timedelta

import pytest
import time_machine
from django.db import transaction
from django.forms import model_to_dict
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from accounts.models import Player, User
from accounts.players import player_of
from accounts.preferences import Preferences
from accounts.renaming import rename
from games.daily.attempts import expire_all_dailies
from games.daily.calendar import won_dates
from games.daily.dates import DAY
from games.daily.deals import deal_of
from games.daily.streaks import recount_streak
from games.daily.time_zones import change_zone, rule_of
from games.models import Game, Progress, Puzzle, Result, Review
from games.play import change_preferences, game_in_progress
from games.players import merge
from games.players.choice import choice_about, take_up
from games.players.export import export_json
from games.players.merge import merge_guest
from games.progress.deal_table import deal_table_stars
from games.progress.unlocks import unlocked_looks
from games.totals import changing_progress, progress_of, recount_results
from tests.support.clock import at
from tests.support.members import assert_bands_count_the_standings
from tests.support.playing import make_moves, new_player, press
from tests.support.racing import at_once
from tests.support.winning import (
    begin,
    begin_daily,
    declare_won,
    first_move,
    win_daily,
    win_deal,
)

ZONES = ("UTC", "Pacific/Kiritimati", "Etc/GMT+12")
MINUTE = timedelta(minutes=1)


@pytest.fixture
def guest(db):
    return new_player()


@pytest.fixture
def member(db):
    player = player_of(User.objects.create_user("member@example.com"))
    rename(player, "Listed")
    return player


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    return time_machine


def everything(player):
    return "".join(export_json(Player.objects.get(pk=player.pk)))


def assert_a_recount_changes_nothing(member):
    def counted():
        fields = ("board", "points", "sort_key", "result", "lapses_at")
        standings = member.standings.exclude(lapses_at__lte=timezone.now()).order_by("board")
        return model_to_dict(progress_of(member)), list(standings.values_list(*fields))

    merged = counted()
    with changing_progress(member, deal_numbers=None) as progress:
        recount_results(progress)
        recount_streak(progress)
    assert counted() == merged
    assert_bands_count_the_standings()


@pytest.mark.parametrize("most_listed", [0, merge.MOST_DEALS_LISTED])
def test_a_guests_earlier_move_takes_a_win_off_the_first_attempts(
    guest, member, clock, monkeypatch, most_listed
):
    monkeypatch.setattr(merge, "MOST_DEALS_LISTED", most_listed)
    begin(guest, 1)
    clock.shift(MINUTE)
    win_deal(member, 1)
    win_deal(member, 2)
    merge_guest(guest, member)
    assert [result.deal_number for result in member.results.filter(first_attempt=True)] == [2]
    assert_a_recount_changes_nothing(member)


def test_a_guest_with_one_move_leaves_the_accounts_other_deals_alone(guest, member):
    win_deal(member, 1)
    # Wrong on purpose: a recount would put these right.
    Progress.objects.filter(player=member).update(fewest_moves=1)
    member.standings.exclude(result=None).delete()
    begin(guest, 2)
    merge_guest(guest, member)
    assert (progress_of(member).played, progress_of(member).fewest_moves) == (2, 1)
    assert not member.standings.exclude(result=None).exists()


def test_the_best_of_both_is_kept(guest, member, clock):
    win_deal(member, 1, moves=150, seconds=50)
    win_deal(member, 2)
    clock.shift(MINUTE)
    win_deal(guest, 1, moves=60)
    win_deal(guest, 3, undos=1)
    merge_guest(guest, member)
    progress = progress_of(member)
    assert deal_table_stars(member) == {1: 3, 2: 3, 3: 2}
    assert (progress.stars, progress.won, progress.played) == (8, 4, 4)
    assert (progress.best_seconds, progress.fewest_moves) == (50, 60)
    assert Result.objects.get(deal_number=1, first_attempt=True).moves == 150
    assert list(Player.objects.all()) == [member]


def test_the_streak_is_worked_out_from_the_wins_of_both(guest, member, clock):
    for day in range(7):
        clock.shift(DAY)
        win_daily(guest if day % 2 else member)
    merge_guest(guest, member)
    assert progress_of(member).current_daily_streak == 7
    assert "ember" in {look.key for look in unlocked_looks(member)}


@pytest.mark.parametrize(
    ("first", "winners", "ranked"),
    [
        ("guest", {"guest", "member"}, "member"),
        ("guest", {"member"}, "member"),
        ("guest", {"guest"}, "guest"),
        ("guest", set(), "guest"),
        ("member", {"guest"}, "member"),
        ("member", set(), "member"),
    ],
)
def test_one_game_of_a_shared_daily_is_ranked(guest, member, clock, first, winners, ranked):
    games = {}
    for who in sorted(("guest", "member"), key=lambda who: who != first):
        clock.shift(MINUTE)
        games[who] = begin_daily(guest if who == "guest" else member)
        make_moves(games[who], [first_move(games[who].deal_number)])
    for who in winners:
        declare_won(Game.objects.get(pk=games[who].pk))
    merge_guest(guest, member)

    assert member.games.get(kind="daily") == games[ranked]
    assert not member.games.filter(kind="ordinary", status="playing").exists()
    on_the_board = Result.objects.filter(daily_date=date(2026, 5, 10))
    assert [result.game for result in on_the_board] == [games[ranked]] * (ranked in winners)
    progress = progress_of(member)
    assert (progress.current_daily_streak, progress.abandoned) == (bool(winners), 0)


def test_a_daily_rehearsed_as_a_guest_further_east_is_not_ranked(guest, member, clock):
    win_daily(guest, "Pacific/Kiritimati")
    begin(guest, deal_of(date(2026, 5, 10)))
    clock.shift(-DAY)
    win_daily(member)
    clock.shift(DAY + MINUTE)
    merge_guest(guest, member)
    assert win_daily(member).result.daily_date is None


@pytest.mark.parametrize("takes_up", [False, True])
def test_the_game_not_chosen_is_not_abandoned(guest, member, takes_up):
    win_deal(member, 1)
    ours, theirs = begin(member, 2), begin(guest, 3)
    assert merge_guest(guest, member) == [theirs.pk]
    assert choice_about(member, theirs.pk) == (ours, theirs)
    for _ in range(2 * takes_up):
        take_up(member, theirs.pk)
    chosen = game_in_progress(member)
    assert chosen == (theirs if takes_up else ours)
    assert make_moves(chosen, [f"{chosen.position.columns[1][-1]}>d"]).moves == 2
    assert (progress_of(member).abandoned, progress_of(member).win_streak) == (0, 1)


def test_the_choice_lapses_once_another_game_is_begun(guest, member):
    begin(member, 2)
    theirs = begin(guest, 3)
    merge_guest(guest, member)
    newer = begin(member, 4)
    take_up(member, theirs.pk)
    assert game_in_progress(member) == newer


def test_a_member_is_never_merged_away(member):
    other = player_of(User.objects.create_user("other@example.com"))
    win_deal(other, 1)
    merge_guest(other, member)
    merge_guest(member, member)
    assert (progress_of(other).won, progress_of(member).won) == (1, 0)


@pytest.mark.both_ways
def test_two_merges_at_once_count_once(transactional_db, guest, member):
    win_deal(guest, 1)
    at_once(*[lambda: merge_guest(guest, member)] * 3)
    assert (progress_of(member).won, Result.objects.count()) == (1, 1)


FIGURES = st.fixed_dictionaries(
    {
        "moves": st.integers(95, 105),
        "undos": st.integers(0, 1),
        "seconds": st.integers(1, 500),
        "light": st.booleans(),
    }
)
DEEDS = st.one_of(
    st.tuples(st.just("win"), st.integers(1, 12), FIGURES),
    st.tuples(st.just("begin"), st.integers(1, 12)),
    st.tuples(st.just("win the daily"), st.sampled_from(ZONES), FIGURES),
    st.tuples(st.just("begin the daily"), st.sampled_from(ZONES)),
    st.tuples(st.just("travel"), st.sampled_from(ZONES)),
)
HISTORIES = st.lists(
    st.tuples(st.booleans(), st.sampled_from([0, 1, 12, 24]), DEEDS), min_size=4, max_size=12
)


def do(player, deed):
    match deed:
        case ("win", number, figures):
            win_deal(player, number, **figures)
        case ("begin", number):
            if not (game := game_in_progress(player)) or game.deal_number != number:
                begin(player, number)
        case ("win the daily", zone, figures):
            if (game := begin_daily(player, zone)).is_playing:
                declare_won(game, **figures)
        case ("begin the daily", zone):
            begin_daily(player, zone)
        case ("travel", zone) if rule_of(player):
            change_zone(player, zone, zone)


def assert_nothing_is_lower(before, after):
    never_lower = ("stars", "table_solved", "deals_won", "steady_lights", "dark_wins")
    for name in (*never_lower, "longest_win_streak", "longest_daily_streak", "win_streak"):
        assert getattr(after, name) >= getattr(before, name), name
    for name in ("best_seconds", "fewest_moves"):
        assert getattr(before, name) is None or getattr(after, name) <= getattr(before, name), name


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(history=HISTORIES, guests_week=st.just(False))
@example(history=[(False, 48, ("win the daily", "UTC", {}))], guests_week=True)
def test_a_merge_lowers_nothing_and_merging_twice_is_merging_once(db, history, guests_week):
    with transaction.atomic(), time_machine.travel(at("2026-05-01 09:00"), tick=False) as clock:
        guest, member = new_player(), player_of(User.objects.create_user("member@example.com"))
        for _ in range(7 * guests_week):  # An unlock that no short history reaches.
            win_daily(guest)
            clock.shift(DAY)
        for by_guest, hours, deed in history:
            clock.shift(timedelta(hours=hours))
            do(guest if by_guest else member, deed)
        expire_all_dailies()
        both = [
            (progress_of(one), deal_table_stars(one), unlocked_looks(one), won_dates(one))
            for one in (guest, member)
        ]
        games = set(Game.objects.all())

        merge_guest(guest, member)
        merged = progress_of(member)
        for progress, stars, looks, dates in both:
            assert_nothing_is_lower(progress, merged)
            assert all(deal_table_stars(member)[number] >= best for number, best in stars.items())
            assert looks <= unlocked_looks(member)
            assert dates <= won_dates(member)
        for name in ("played", "won", "abandoned"):
            assert getattr(merged, name) == sum(getattr(one[0], name) for one in both)
        assert set(member.games.all()) == games
        firsts = member.results.filter(first_attempt=True).values_list("deal_number", flat=True)
        assert len(firsts) == len(set(firsts))
        assert_a_recount_changes_nothing(member)

        once = everything(member)
        assert merge_guest(guest, member) == []
        assert everything(member) == once
        transaction.set_rollback(True)


def test_a_guests_daily_that_the_member_had_rehearsed_is_not_ranked(guest, member, time_machine):
    time_machine.move_to(at("2026-05-11 08:00"), tick=False)
    win_deal(member, deal_of(date(2026, 5, 10)), hints=30)
    time_machine.shift(MINUTE)
    game = win_daily(guest, "Pacific/Honolulu")
    assert game.result.daily_date == date(2026, 5, 10)
    merge_guest(guest, member)
    assert Result.objects.get(game=game).daily_date is None


def test_a_game_that_is_taken_up_again_loses_its_review_and_puzzles(guest, member):
    begin(member, 1)
    theirs = begin(guest, 2)
    merge_guest(guest, member)
    Review.objects.create(game=theirs, is_ready=True)
    Puzzle.objects.create(game=theirs, board=theirs.board, auto_play=True, move_number=1)
    take_up(member, theirs.pk)
    assert game_in_progress(member) == theirs
    assert not Review.objects.exists()
    assert not Puzzle.objects.exists()


def test_a_guests_settings_are_added_to_those_that_the_account_chose(guest, member):
    change_preferences(member, sound=True, card_back="tide")
    change_preferences(guest, large_print=True, show_timer=False, card_back="aurora")
    merge_guest(guest, member)
    assert Player.objects.get().preferences == Preferences(
        sound=True, card_back="tide", large_print=True, show_timer=False
    )


def test_a_hint_does_not_outlive_the_setting_that_a_guest_changed(guest, member):
    press(begin(member, 1), "hint")
    change_preferences(guest, auto_play=False)
    merge_guest(guest, member)
    assert game_in_progress(member).hint == ""
