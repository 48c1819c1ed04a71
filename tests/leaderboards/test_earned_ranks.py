"""What the site gave away to a player, it knows: such a win earns its stars and no rank."""

from importlib import import_module
from itertools import product

import pytest
from django.apps import apps
from django.test import Client

from accounts.models import Player
from games.engine import Position, deal
from games.engine.board_text import write_game
from games.engine.notation import standard_notation
from games.learning.jobs import ask_for_review
from games.models import Game, Result, Seen, Sighting
from games.play import change_preferences, start_game
from games.players.merge import merge_guest
from games.seen import FEW_MOVES, SOLUTIONS, note_seen
from games.totals import changing_progress, progress_of
from leaderboards.models import Standing
from tests.support.members import assert_bands_count_the_standings, member, record, shown, sign_in
from tests.support.playing import make_moves, new_player, press, reloaded, settled_advice
from tests.support.positions import DEAL_4_WIN
from tests.support.studied_games import leave, play_as
from tests.support.winning import begin, begin_daily, play_to_win, win_deal, winning_line

pytestmark = pytest.mark.django_db

EVERY_BOARD = {*product(["first", "any"], ["all", "unassisted", "dark"])}
BEST_OF_ANY = {("any", "all")}


@pytest.fixture
def player(client):
    player = member("Ada")
    change_preferences(player, light=False)
    client.force_login(player.user)
    return player


def listed_on(number=4):
    """The deal's boards on which Ada is, which are the same in every order."""
    found = [
        {
            (attempts, only)
            for attempts, only in EVERY_BOARD
            if "Ada" in names(f"deal/{number}", attempts=attempts, only=only, order=order)
        }
        for order in ("score", "time", "moves")
    ]
    assert found[0] == found[1] == found[2]
    return found[0]


def names(board, **query):
    return [name for _, name in shown(Client().get(f"/leaderboards/{board}/", query))]


def win(player):
    return make_moves(start_game(player, 4), DEAL_4_WIN)


def summary(client, game):
    return client.get(f"/games/{game.id}/").text


def take_hint(game, run_jobs):
    settled_advice(press(game, "hint"), run_jobs)
    assert reloaded(game).hints
    return reloaded(game)


def solved(client, run_jobs, **cards):
    client.get("/solver/", cards)
    run_jobs()
    return client.get("/solver/", cards)


def disguised(position):
    """With its columns reversed and its red suits swapped."""
    cells, *columns = str(position).translate(str.maketrans("HD", "DH")).split(" | ")
    return Position.parse(" | ".join([cells, *reversed(columns)]))


def test_an_honest_first_attempt_is_on_every_board(client, player):
    note_seen(player, 5, Seen.SOLVER)
    start_game(player, deal(6))
    assert "data-seen" not in client.get("/deal/4/").text
    game = win(player)
    assert listed_on() == EVERY_BOARD
    assert "data-seen" not in summary(client, game)


@pytest.mark.parametrize(
    "cards", [{"deal": 4}, {"board": str(deal(4))}, {"board": str(disguised(deal(4)))}]
)
def test_the_solver_warns_and_its_solution_then_earns_no_rank(client, player, run_jobs, cards):
    warning = solved(client, run_jobs, **cards)
    assert "not ranked as a first attempt" in warning.text
    assert len(warning.context["frames"]) == 1
    assert "notation" not in warning.context
    assert not Sighting.objects.exists()

    for _ in range(2):
        answer = client.post("/solver/", cards | {"show": "yes"}, follow=True)
    assert len(answer.context["frames"]) > 10
    assert Sighting.objects.count() == 1
    assert "You have seen this deal" in client.get("/deal/4/").text

    game = win(player)
    assert listed_on() == BEST_OF_ANY
    assert progress_of(player).stars == 3
    assert "solution on the solver page" in summary(client, game)


def test_a_verdict_without_its_solution_costs_nothing(client, player, run_jobs):
    solved(client, run_jobs, deal=4)
    win(player)
    assert listed_on() == EVERY_BOARD


def test_a_solution_seen_in_mid_game_counts_and_one_seen_afterwards_does_not(player):
    game = make_moves(start_game(player, 4), DEAL_4_WIN[:3])
    note_seen(player, 4, Seen.SOLVER)
    make_moves(game, DEAL_4_WIN[3:])
    assert listed_on() == BEST_OF_ANY

    play_to_win(start_game(player, 5))
    note_seen(player, 5, Seen.SOLVER)
    merge_guest(new_player(), player)
    assert listed_on(5) == EVERY_BOARD


def test_a_board_with_too_few_cards_to_be_a_deal_needs_no_warning(client, run_jobs):
    answer = solved(client, run_jobs, board="- - - - | QS KS | - | - | - | - | - | - | -")
    assert len(answer.context["frames"]) > 1
    assert not Player.objects.exists()


def test_a_rehearsal_as_a_pasted_board_earns_no_rank(client, player, run_jobs):
    client.post("/solver/play/", {"board": str(disguised(deal(4)))})
    take_hint(Game.objects.get(), run_jobs)
    game = win(player)
    assert listed_on() == BEST_OF_ANY
    assert "as a pasted board" in summary(client, game)


def test_an_imported_game_earns_no_rank(client, player):
    notation = standard_notation(deal(4), DEAL_4_WIN[:4], auto_play=True)
    client.post("/solver/", {"board": write_game(4, notation, auto_play=True)})
    assert Game.objects.get().terms.is_transcript
    win(player)
    assert listed_on() == BEST_OF_ANY


def test_a_winners_review_warns_and_then_earns_no_rank(client, player, run_jobs):
    link = f"/review/{win(member()).id}/"
    assert link in client.get("/leaderboards/deal/4/").text
    warning = client.get(link)
    assert "Show the review" in warning.text
    assert "story" not in warning.context
    assert not Sighting.objects.exists()

    client.post(f"{link}show/", follow=True)
    run_jobs()
    assert client.get(link).context["story"]
    game = win(player)
    assert listed_on() == BEST_OF_ANY
    assert "opened a review" in summary(client, game)


@pytest.mark.parametrize(
    "path", ["/games/{}/moves.txt", "/games/{}/game.txt", "/review/{}/lines/shortest/"]
)
def test_there_is_no_way_round_the_warning(client, player, run_jobs, path):
    theirs = win(member())
    ask_for_review(theirs)
    run_jobs()
    assert Client().get(path.format(theirs.id)).status_code == 200
    assert Player.objects.count() == 2
    assert client.get(path.format(theirs.id)).status_code == 200
    win(player)
    assert listed_on() == BEST_OF_ANY


def test_ones_own_review_opens_at_once_and_later_wins_pass_no_filter(client, player, run_jobs):
    left = leave(begin(player, 4))
    assert "listed only under" in client.get("/history/").text
    client.get(f"/review/{left.id}/")
    run_jobs()
    assert client.get(f"/review/{left.id}/").context["story"]
    win(player)
    assert listed_on() == BEST_OF_ANY


def test_a_hint_in_another_game_passes_no_filter_though_a_plain_replay_does(player, run_jobs):
    leave(take_hint(start_game(player, 4), run_jobs))
    win(player)
    assert listed_on() == BEST_OF_ANY

    leave(begin(player, 5))
    play_to_win(start_game(player, 5))
    assert listed_on(5) == {("any", "all"), ("any", "unassisted"), ("any", "dark")}


def test_a_hint_in_the_game_itself_leaves_it_a_first_attempt(player, run_jobs):
    make_moves(take_hint(start_game(player, 4), run_jobs), DEAL_4_WIN)
    assert listed_on() == {("any", "all"), ("first", "all")}


def daily_beside_a_guest(player, play_as_guest):
    """Ada starts the daily, plays it as a guest, signs in again, and wins it."""
    ranked = begin_daily(player)
    line = winning_line(ranked.deal_number)
    make_moves(ranked, line[:1])
    guest = new_player()
    play_as_guest(begin_daily(guest), line)
    sign_in(play_as(Client(), guest), player.user.email)
    return play_to_win(reloaded(ranked))


@pytest.mark.parametrize("as_guest", ["wins with hints", "hint", "wins", "plays far"])
def test_a_daily_scouted_as_a_guest_keeps_its_streak_day_only(client, player, run_jobs, as_guest):
    def scout(game, line):
        if "hint" in as_guest:
            take_hint(game, run_jobs)
        make_moves(game, {"hint": [], "plays far": line[: FEW_MOVES + 1]}.get(as_guest, line))

    game = daily_beside_a_guest(player, scout)
    assert game.is_won
    assert names(f"daily/{game.daily_date}") == []
    assert not game.result.first_attempt
    assert progress_of(player).current_daily_streak == 1
    assert "not on the day’s leaderboard" in summary(client, game)


def test_a_few_moves_on_a_second_device_leave_the_daily_ranked(player):
    game = daily_beside_a_guest(player, lambda game, line: make_moves(game, line[:3]))
    assert names(f"daily/{game.daily_date}") == ["Ada"]


def test_a_daily_whose_deal_was_seen_long_ago_says_so_before_start(client, player):
    note_seen(player, begin_daily(new_player()).deal_number, Seen.SOLVER)
    assert "not for today’s leaderboard" in client.get("/daily/").text
    game = play_to_win(begin_daily(player))
    assert names(f"daily/{game.daily_date}") == []
    assert progress_of(player).current_daily_streak == 1


def test_what_a_guest_saw_comes_along(player):
    guest = new_player()
    note_seen(guest, 4, Seen.SOLVER)
    merge_guest(guest, player)
    win(player)
    assert listed_on() == BEST_OF_ANY


def test_a_guests_win_is_judged_by_what_the_account_had_seen_by_then(player):
    guest = new_player(light=False)
    note_seen(player, 4, Seen.REVIEW)
    win(guest)
    play_to_win(start_game(guest, 5))
    note_seen(player, 5, Seen.REVIEW)
    merge_guest(guest, player)
    assert (listed_on(4), listed_on(5)) == (BEST_OF_ANY, EVERY_BOARD)


def test_an_accounts_stored_result_stays_as_it_is(player):
    guest = new_player()
    note_seen(guest, 4, Seen.SOLVER)
    win(player)
    merge_guest(guest, player)
    assert listed_on() == EVERY_BOARD


def test_solutions_have_a_limit(client, player):
    SOLUTIONS.spend(str(player.pk), SOLUTIONS._limit() + 1)
    assert client.post("/solver/", {"deal": 4, "show": "yes"}).status_code == 429
    assert not Sighting.objects.exists()


def test_each_order_shows_each_players_best_in_that_order(client):
    ada, bo, cy = member("Ada"), member("Bo"), member("Cy")
    record(ada, 900, seconds=300, moves=50)
    record(ada, 700, seconds=60, moves=90)
    record(bo, 800, seconds=100, moves=40)
    record(cy, 850, seconds=100, moves=70)
    assert names("deal/617", attempts="any") == ["Ada", "Cy", "Bo"]
    assert names("deal/617", attempts="any", order="time") == ["Ada", "Cy", "Bo"]
    assert names("deal/617", order="time") == ["Cy", "Bo", "Ada"]
    assert names("deal/617", order="moves") == ["Bo", "Ada", "Cy"]
    client.force_login(bo.user)
    assert client.get("/leaderboards/deal/617/?order=time").context["own"].rank == 2
    assert "score, time or moves" in client.get("/leaderboards/deal/617/?order=luck").text
    assert_bands_count_the_standings()


def test_the_longest_win_streak_has_a_board():
    ada, bo = member("Ada"), member("Bo")
    for player, number in [(ada, 1), (bo, 1), (bo, 2)]:
        win_deal(player, number)
    leave(begin(bo, 3))
    assert names("win-streak") == ["Bo", "Ada"]


def test_the_upgrade_gives_earlier_wins_the_rows_that_new_ones_get():
    ada, bo = member("Ada"), member("Bo")
    record(ada, 900, seconds=300, moves=50, in_the_dark=True, daily_date="2026-05-01")
    record(ada, 700, seconds=60, moves=90, hints=1)
    record(bo, 800, hidden=True)
    record(new_player(), 990)
    with changing_progress(bo, []) as progress:
        progress.longest_win_streak = 4

    def rows():
        stored = Standing.objects.values_list("board", "player", "points", "result", "sort_key")
        return {(*row, bytes(key)) for *row, key in stored}

    wanted, migration = rows(), import_module("leaderboards.migrations.0002_more_orders")
    migration.remove_standings(apps, None)
    assert len(rows()) < len(wanted) / 2
    migration.add_standings(apps, None)
    assert rows() == wanted
    assert Result.objects.count() == 4
    assert_bands_count_the_standings()
