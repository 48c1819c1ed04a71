"""What can still happen to a game after it has been packed."""

import pytest

from games.daily.attempts import expire_all_dailies
from games.models import Game, Pack
from games.play import Action, Command, apply_command, choose, start_game
from games.players.choice import take_up
from games.players.merge import merge_guest
from tests.support.clock import at
from tests.support.members import member
from tests.support.packing import as_read, is_whole, packed
from tests.support.playing import logged_moves, make_moves, new_player, press, reloaded
from tests.support.positions import DEAL_4_WIN
from tests.support.studied_games import leave
from tests.support.uploading import Uploader, actions
from tests.support.winning import begin, begin_daily, first_move

pytestmark = pytest.mark.django_db
WIN = list(DEAL_4_WIN)


@pytest.fixture
def game(time_machine):
    """Deal 4 after two moves, last heard of an hour ago."""
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    game = make_moves(start_game(member(), 4), WIN[:2])
    time_machine.shift(3600)
    return game


@pytest.fixture
def uploader(game):
    return Uploader(game.player)


@pytest.fixture
def branch(game, uploader):
    """Packed while it awaits its player's choice."""
    make_moves(game, "7H>a")
    uploader.upload(game, actions(WIN[2]))
    return packed(Game.objects.get(origin=game.id))


def test_moves_sent_again_are_known_and_change_nothing(game, uploader):
    sent = actions(*WIN[2:])
    uploader.upload(game, sent)
    rows = as_read(packed(game))

    assert uploader.upload(game, sent).json()["taken"] == len(sent)
    assert apply_command(
        game.player, game.id, Command(Action.UNDO, sent[0]["request_id"], 2)
    ).is_won
    assert Game.objects.count() == 1
    assert is_whole(game, rows)


def test_late_moves_branch_off_a_packed_game(game, uploader):
    sent = actions(*WIN[2:])
    uploader.upload(game, sent[:3])
    rows = as_read(packed(leave(game)))

    uploader.upload(game, sent)
    branch = Game.objects.get(origin=game.id)
    assert (branch.status, logged_moves(branch)) == ("won", WIN)
    assert is_whole(game, rows)


def test_more_moves_follow_the_first_into_their_packed_branch(game, uploader):
    make_moves(game, "7H>a")
    sent = actions(*WIN[2:6], "undo")
    uploader.upload(game, sent[:2])
    packed(Game.objects.get(origin=game.id))

    uploader.upload(game, sent)
    branch = Game.objects.get(origin=game.id)
    assert (logged_moves(branch), branch.moves, branch.is_packed) == (WIN[:6], 5, False)


def test_an_illegal_move_leaves_a_branch_packed(branch, uploader):
    rows = as_read(branch)
    assert uploader.upload(branch, actions("KH>h")).status_code == 422
    assert reloaded(branch).is_packed
    assert is_whole(branch, rows)


def test_a_packed_branch_can_be_chosen_and_won(branch):
    choose(branch.player, branch.id, keep_offline=True)
    assert make_moves(press(branch, "undo"), WIN[2:]).is_won
    assert not Pack.objects.exists()


def test_a_game_that_a_merge_set_aside_is_taken_up_with_its_restart_to_undo():
    guest, account = new_player(), member()
    begin(account, 1)
    theirs = press(make_moves(start_game(guest, 4), WIN[:3]), "restart")
    merge_guest(guest, account)
    theirs.player = account
    packed(theirs)

    take_up(account, theirs.id)
    assert make_moves(press(theirs, "undo"), WIN[3:]).is_won


def test_a_packed_daily_keeps_its_precedence_in_a_merge(time_machine):
    time_machine.move_to(at("2026-05-10 09:00"), tick=False)
    account, guest = member(), new_player()
    ours, theirs = begin_daily(account), begin_daily(guest)
    press(theirs, "hint")
    for game in (ours, theirs):
        time_machine.shift(60)
        make_moves(game, [first_move(game.deal_number)])
    time_machine.move_to(at("2026-05-13 09:00"), tick=False)
    expire_all_dailies()
    packed(ours), packed(theirs)

    merge_guest(guest, account)
    assert account.games.get(kind="daily") == theirs
