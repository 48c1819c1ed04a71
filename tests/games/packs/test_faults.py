"""Packing that is killed, or that meets other work on the same game."""

import signal

import pytest
from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from games.learning.jobs import work_on_review
from games.models import Event, Game, Pack, Puzzle, Review, Step
from games.packs.jobs import PACK_AFTER, pack_games
from games.play import start_game
from games.players.deletion import delete_player
from games.players.merge import merge_guest
from tests.support.members import member
from tests.support.packing import is_whole, pack_now, rows_of
from tests.support.playing import logged_moves, make_moves
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.processes import wait_until
from tests.support.racing import interrupt, interrupt_everywhere
from tests.support.server import manage
from tests.support.studied_games import LOSES_TIGHT_SPOT, TIGHT_SPOT, left_game
from tests.support.uploading import Uploader, actions

pytestmark = pytest.mark.django_db(transaction=True)
on_postgres = pytest.mark.skipif(not settings.TEST_ON_POSTGRES, reason="SQLite takes turns")

KILLED_ONCE_THE_ROWS_ARE_DELETED = """
import os, signal
from django.db import connection
from games.packs.jobs import pack_games

def watch(execute, sql, *rest):
    result = execute(sql, *rest)
    if sql.startswith('DELETE FROM "games_step"'):
        os.kill(os.getpid(), signal.SIGKILL)
    return result

with connection.execute_wrapper(watch):
    pack_games()
"""


def in_mid_pack(queries):
    return queries[-1].startswith('DELETE FROM "games_step"')


@pytest.mark.both_ways
def test_a_job_killed_in_mid_pack_leaves_the_game_whole(site_variables):
    game = left_game(1, DEAL_1_LOSS)
    Game.objects.filter(id=game.id).update(ended_at=timezone.now() - PACK_AFTER)
    rows, variables = rows_of(game), dict(site_variables)

    script = ("shell", "--no-imports", "-c", KILLED_ONCE_THE_ROWS_ARE_DELETED)
    job = manage(*script, data_dir=variables.pop("FREECELL_DATA_DIR"), **variables)

    assert job.returncode == -signal.SIGKILL, job.stderr.decode()
    assert rows_of(game) == rows
    assert is_whole(game, rows)
    wait_until(lambda: pack_games() or Pack.objects.exists(), "the dead job's lock to go")
    assert is_whole(game, rows)


@on_postgres
def test_a_deletion_in_mid_pack_leaves_nothing():
    game = left_game(1, DEAL_1_LOSS)
    interrupt(lambda: pack_now(game), lambda: delete_player(game.player), when=in_mid_pack)
    assert not any(model.objects.exists() for model in (Player, Game, Pack, Step, Event))


@on_postgres
def test_a_merge_in_mid_pack_moves_the_whole_game():
    game, account = left_game(1, DEAL_1_LOSS), member()
    rows = rows_of(game)
    interrupt(lambda: pack_now(game), lambda: merge_guest(game.player, account), when=in_mid_pack)
    game.player = account
    assert is_whole(game, rows)


@on_postgres
def test_an_upload_in_mid_pack_is_played_on_the_whole_game():
    game = make_moves(start_game(member(), 4), DEAL_4_WIN[:2])
    uploader, sent = Uploader(game.player), actions(*DEAL_4_WIN[2:5], each=1)
    make_moves(game, "7H>a")
    uploader.upload(game, sent[:1])
    branch = Game.objects.get(origin=game.id)
    interrupt(lambda: pack_now(branch), lambda: uploader.upload(game, sent), when=in_mid_pack)
    assert logged_moves(branch) == list(DEAL_4_WIN[:5])
    assert not Pack.objects.exists()


@on_postgres
def test_a_review_and_its_puzzles_are_the_same_wherever_packing_cuts_in(run_jobs):
    def arrange():
        game = left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT)
        Review.objects.create(game=game)

        def study():
            work_on_review(str(game.id))
            run_jobs()
            return game

        return study, lambda: pack_now(game)

    for game in interrupt_everywhere(arrange):
        assert Pack.objects.filter(game=game).exists()
        outlooks = Review.objects.get(game=game).outlooks
        assert sorted(verdict for verdict, *_ in outlooks.values()) == ["lost", "winnable"]
        assert Puzzle.objects.get(game=game).losing_move == LOSES_TIGHT_SPOT
