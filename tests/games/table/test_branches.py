"""Offline moves that arrive after the game has gone another way."""

import random
from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains

from games.daily.deals import deal_of
from games.engine import legal_moves
from games.models import Event, Game, Progress, Result
from games.play import branches, choose, open_choice, start_game
from games.players.choice import choice_about, leave_aside, take_up
from games.players.merge import merge_guest
from games.table.snapshots import line_of
from leaderboards.models import Standing
from tests.support.playing import (
    logged_moves,
    make_moves,
    new_player,
    press,
    reloaded,
    settled_advice,
)
from tests.support.positions import DEAL_4_WIN, random_move
from tests.support.uploading import actions
from tests.support.winning import begin, begin_daily, first_move, winning_line

WIN = list(DEAL_4_WIN)


def totals():
    progress = Progress.objects.get()
    return progress.played, progress.won, progress.abandoned


def statuses():
    return sorted(Game.objects.values_list("deal_number", "status"))


def test_a_stale_move_made_online_is_not_applied(uploader, game):
    make_moves(game, "7H>a")
    reply = uploader.upload(game, actions(WIN[2]), offline=False)
    assert (reply.status_code, reply.json()["game"]["moves"]) == (409, 3)
    assert Game.objects.count() == 1


@pytest.mark.parametrize("has_versions", [True, False], ids=["new log", "older log"])
@pytest.mark.parametrize("seed", range(4))
def test_a_branch_is_the_game_as_it_was(player, seed, has_versions):
    chance = random.Random(seed)
    game, history = start_game(player, 100 + seed), {}

    def facts(game):
        return game.board, game.moves, game.redoable, game.undos, line_of(game)

    for _ in range(50):
        history[game.version] = facts(game)
        choices = ["move"] * 6 * any(legal_moves(game.position)) + ["hint"]
        choices += ["undo", "undo", "undo", "restart"] * bool(game.moves) + ["redo"] * 3 * bool(
            game.redoable
        )
        choices += ["undo"] * 6 * bool(game.version and not game.moves and not game.redoable)
        action = chance.choice(choices)
        moves = list(legal_moves(game.position))
        game = press(game, action, random_move(chance, game.position, moves) if moves else None)
    if not has_versions:
        Event.objects.update(version=None)

    for version in chance.sample(sorted(history), branches.MOST_BRANCHES):
        assert facts(reloaded(branches.branch_off(game, version))) == history[version]


def test_more_moves_follow_the_first_into_their_branch(uploader, game):
    make_moves(game, "7H>a")
    sent = actions(*WIN[2:])
    for count in (2, 2, 5):  # The device never heard where they went.
        assert uploader.upload(game, sent[:count]).json()["choice"] == "/games/choose/"
    branch = Game.objects.get(origin=game.id)
    assert logged_moves(branch) == WIN[:7]

    assert "choice" not in uploader.upload(branch, sent[5:]).json()
    assert (statuses(), totals()) == ([(4, "set_aside"), (4, "won")], (1, 1, 0))
    assert Result.objects.get().first_attempt


def test_the_question_stands_on_every_device_until_it_is_answered_once(uploader, game):
    make_moves(game, "7H>a")
    branch_id = uploader.upload(game, actions(WIN[2])).json()["game"]["id"]
    for path in ("/", "/deal/4/", f"/games/{game.id}/"):
        assertContains(uploader.client.get(path, follow=True), "Which game shall we keep?")

    for kept in (branch_id, game.id):
        uploader.client.post("/games/choose/", {"offline": branch_id, "game": kept})

    assert str(Game.objects.get(status="playing").id) == branch_id
    assert uploader.client.get("/games/choose/").url == "/"


def test_the_question_lapses_when_the_other_game_is_won(uploader, game):
    make_moves(game, WIN[2:3])
    uploader.upload(game, actions("7H>a"))
    make_moves(game, WIN[3:])
    begin(game.player, 5)
    assert open_choice(game.player) is None


def test_a_daily_won_offline_takes_the_ranked_place_with_all_that_was_spent(
    uploader, player, clock, run_jobs
):
    daily = begin_daily(player)
    clock.shift(25)
    scouted = press(press(make_moves(daily, [first_move(daily.deal_number)]), "undo"), "hint")
    settled_advice(scouted, run_jobs)

    uploader.upload(daily, actions(*winning_line(daily.deal_number), each=100))

    result = Result.objects.get()
    assert (result.daily_date, result.hints, result.undos) == (daily.daily_date, 1, 1)
    assert result.seconds == 25
    assert (Progress.objects.get().daily_streak, totals()) == (1, (1, 1, 0))
    assert Game.objects.get(kind="daily") == result.game


def test_a_dailys_branch_gives_nothing_away_while_the_daily_is_played(uploader, player, clock):
    daily = begin_daily(player)
    clock.shift(60)
    make_moves(daily, [first_move(daily.deal_number)])
    branch = uploader.upload(daily, actions(winning_line(daily.deal_number)[0])).json()["game"]

    assert branch["positionText"] == ""
    assert uploader.client.get(f"/games/{branch['id']}/moves.txt").status_code == 403


@pytest.mark.parametrize(("hours", "streak"), [(17, 1), (19, 0)])
def test_a_daily_counts_if_its_moves_arrive_within_its_grace(
    uploader, player, clock, hours, streak
):
    daily = make_moves(begin_daily(player), winning_line(deal_of(player.created_at.date()))[:1])
    clock.shift(hours * 3600)

    answer = uploader.upload(daily, actions(*winning_line(daily.deal_number)[1:])).json()

    assert (Progress.objects.get().daily_streak, totals()) == (streak, (1, 1, 0))
    assert Standing.objects.filter(result__isnull=False).exists() == bool(streak)
    assert ("kept as practice" in answer.get("word", "")) == (not streak)


def test_a_game_abandoned_elsewhere_and_won_offline_counts_as_won(uploader, game):
    begin(game.player, 5)
    uploader.upload(game, actions(*WIN[2:]))
    assert (statuses(), totals()) == ([(4, "set_aside"), (4, "won"), (5, "playing")], (2, 1, 0))
    assert Result.objects.get().unranked


def test_going_back_to_a_game_abandoned_elsewhere_sets_the_newer_one_aside(uploader, game):
    begin(game.player, 5)
    uploader.upload(game, actions(WIN[2]))

    choose(game.player, open_choice(game.player).offline.id, keep_offline=True)

    assert statuses() == [(4, "playing"), (4, "set_aside"), (5, "set_aside")]
    assert totals() == (2, 0, 0)


@pytest.mark.parametrize(("elsewhere", "abandoned"), [([], 1), (["7H>a"], 0)])
def test_a_game_is_abandoned_offline_only_as_the_player_knew_it(
    uploader, game, elsewhere, abandoned
):
    make_moves(game, elsewhere)
    uploader.begin(1, actions("6S>a"), abandon=game.id, abandon_version=game.version)
    assert totals() == (2, 0, abandoned)
    assert bool(open_choice(game.player)) == (not abandoned)


def test_a_deal_won_offline_leaves_a_game_begun_elsewhere_alone(uploader, player):
    begin(player, 5)
    game_id, sent = uuid4(), actions(*WIN)
    for _ in range(2):
        uploader.begin(4, sent, game_id=game_id)
    assert (statuses(), totals()) == ([(4, "won"), (5, "playing")], (2, 1, 0))


def test_one_deal_begun_on_two_devices_is_one_game(uploader, game):
    uploader.begin(4, actions(*WIN))
    assert (statuses(), totals()) == ([(4, "set_aside"), (4, "won")], (1, 1, 0))


def test_todays_deal_begun_offline_by_its_number_is_set_aside(uploader, player):
    number = deal_of(player.created_at.date())
    begin_daily(player)
    answer = uploader.begin(number, actions(first_move(number))).json()
    assert "is a daily deal" in answer["word"]
    assert Game.objects.get(status="playing").kind == "daily"


def test_a_game_has_only_so_many_branches(uploader, game):
    make_moves(game, "7H>a")
    replies = [uploader.upload(game, actions(WIN[2])) for _ in range(branches.MOST_BRANCHES + 1)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 422]


def test_a_branch_can_be_reviewed(uploader, game, run_jobs):
    make_moves(game, WIN[2:])
    branch = uploader.upload(game, actions("undo", "redo", *WIN[2:])).json()["game"]
    uploader.client.get(f"/review/{branch['id']}/")
    run_jobs()
    assertContains(uploader.client.get(f"/review/{branch['id']}/"), "data-pile")


def test_of_deals_abandoned_one_for_another_offline_only_the_last_is_asked_about(uploader, game):
    make_moves(game, "7H>a")
    left = {"abandon": game.id, "abandon_version": game.version}
    for number in (10, 11, 12):
        answer = uploader.begin(number, actions(first_move(number)), **left).json()
        left = {"abandon": answer["game"]["id"], "abandon_version": 1}

    offline, current = open_choice(game.player)
    assert (offline.deal_number, current.deal_number) == (12, 4)
    choose(game.player, offline.id, keep_offline=True)
    assert open_choice(game.player) is None
    assert statuses() == [(4, "set_aside"), (10, "abandoned"), (11, "abandoned"), (12, "playing")]
    assert totals() == (4, 0, 2)


def test_a_branch_abandoned_offline_is_not_asked_about(uploader, game):
    make_moves(game, "7H>a")
    branch = uploader.upload(game, actions(WIN[2])).json()["game"]
    uploader.begin(10, actions(first_move(10)), abandon=branch["id"], abandon_version=3)

    choose(game.player, open_choice(game.player).offline.id, keep_offline=False)

    assert open_choice(game.player) is None
    assert statuses() == [(4, "playing"), (4, "set_aside"), (10, "set_aside")]


@pytest.fixture
def guests_game(player, clock):
    """As the guest's device knew it, before a sign-in set it aside for the account's game."""
    begin(player, 1)
    game = make_moves(start_game(new_player(), 4), WIN[:2])
    clock.shift(60)
    assert merge_guest(game.player, player) == [game.id]
    return game


@pytest.mark.parametrize("moves_come_first", [True, False])
def test_a_guests_unsent_moves_cost_neither_a_second_question_nor_the_rank(
    uploader, player, guests_game, moves_come_first
):
    steps = [
        lambda: take_up(player, guests_game.id),
        lambda: uploader.upload(guests_game, actions(*WIN[2:5])),
    ]
    for step in reversed(steps) if moves_come_first else steps:
        step()

    assert (open_choice(player), choice_about(player, guests_game.id)) == (None, None)
    make_moves(player.games.get(status="playing"), WIN[5:])
    result = Result.objects.get()
    assert (result.deal_number, result.unranked, result.first_attempt) == (4, False, True)


def test_keeping_the_accounts_game_answers_for_a_guests_unsent_moves(uploader, player, guests_game):
    uploader.upload(guests_game, actions(*WIN[2:5]))
    leave_aside(player, choice_about(player, guests_game.id))
    assert open_choice(player) is None
    assert player.games.get(status="playing").deal_number == 1


def test_a_game_that_was_set_aside_and_reviewed_is_not_ranked(uploader, guests_game):
    uploader.client.get(f"/review/{guests_game.id}/")
    uploader.upload(guests_game, actions(*WIN[2:]))
    assert Result.objects.get().game.unranked == Game.Unranked.ALREADY_LEFT
