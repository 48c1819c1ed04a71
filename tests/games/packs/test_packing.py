import random
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from games.daily.light_strip import strip_of
from games.engine import legal_moves
from games.light import settle_game
from games.models import Game, Pack, Puzzle, Result, Review, Step
from games.packs import jobs as pack_jobs
from games.packs import logs_of, unpack
from games.packs.writing import games_to_pack
from games.play import Refused, change_preferences, start_game
from games.players.export import export_json
from games.table.snapshots import snapshot_of
from tests.support.packing import as_read, is_whole, packed, renumbered, rows_of
from tests.support.playing import make_moves, new_player, press, reloaded, settled_advice
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN, random_move
from tests.support.studied_games import (
    LOSES_TIGHT_SPOT,
    TIGHT_SPOT,
    leave,
    left_game,
    open_review,
    play_as,
)
from tests.support.winning import play_to_win

pytestmark = pytest.mark.django_db
DEEDS = ["move"] * 6 + ["undo", "redo", "restart", "rewind", "hint", "look", "light", "auto_play"]


def play_out(deeds, seed, run_jobs):
    chance, game = random.Random(seed), start_game(new_player(), 1 + seed)
    for deed in deeds:
        if deed == "look":
            settled_advice(game, run_jobs)
        elif deed in ("light", "auto_play"):
            change_preferences(game.player, **{deed: not getattr(game.player.preferences, deed)})
        else:
            moves = list(legal_moves(game.position))
            try:
                game = press(
                    game, deed, random_move(chance, game.position, moves) if moves else None
                )
            except Refused:
                continue
    return leave(game)


def shown(game):
    return "".join(export_json(game.player)), snapshot_of(game), strip_of(game)


@pytest.mark.both_ways
@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(deeds=st.lists(st.sampled_from(DEEDS), min_size=8, max_size=25), seed=st.integers(0, 999))
@example(deeds=[], seed=0)
@example(deeds=["move", "hint", "look", "move", "undo", "restart"], seed=0)
def test_packing_loses_nothing(run_jobs, deeds, seed):
    with transaction.atomic():
        game = play_out(deeds, seed, run_jobs)
        rows, before = rows_of(game), shown(game)
        game = packed(game)
        assert as_read(game) == rows
        assert shown(game) == before
        unpack(game)
        assert renumbered(rows_of(game)) == renumbered(rows)
        assert not Pack.objects.exists()
        transaction.set_rollback(True)


def test_the_job_packs_in_turns_the_games_that_ended_a_day_ago(time_machine, jobs, monkeypatch):
    monkeypatch.setattr(pack_jobs, "TURN_SECONDS", 0)
    old = [left_game(1, "8C>a") for _ in range(3)]
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    left_game(1, "8C>a")
    time_machine.shift(timedelta(hours=23))
    jobs.reset()

    pack_jobs.pack_games()
    assert list(Game.objects.filter(is_packed=True)) == old[:1]
    jobs.run()
    assert set(Game.objects.filter(is_packed=True)) == set(old)


def test_a_backlog_is_handed_over_to_the_next_scheduled_run(time_machine, jobs, monkeypatch):
    monkeypatch.setattr(pack_jobs, "TURN_SECONDS", 0)
    for _ in range(3):
        left_game(1, "8C>a")
    time_machine.move_to(timezone.now() + timedelta(days=2))
    jobs.reset()
    pack_jobs.pack_games()
    time_machine.shift(pack_jobs.PACK_EVERY * 1.1)
    assert jobs.run() == 1
    assert Pack.objects.count() == 2


@pytest.mark.both_ways
def test_the_job_finds_its_work_by_an_index():
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "games_to_pack" in games_to_pack(timezone.now()).values("id")[:100].explain()


def test_a_reviewed_game_reads_the_same_and_reading_writes_nothing(client, run_jobs):
    game = make_moves(start_game(new_player(), 1), DEAL_1_LOSS)
    game = leave(press(game, "undo"))
    open_review(play_as(client, game.player), game)
    run_jobs()
    review = f"/review/{game.id}/"
    [moment] = client.get(review).context["story"].losing
    lines = [f"{review}lines/{each}/" for each in ("shortest", moment.step_id)]

    def pages():
        page, table = client.get(review).context, client.get(f"/games/{game.id}/").context
        texts = [client.get(url) for url in (*lines, f"/games/{game.id}/moves.txt")]
        texts.append(client.get("/accounts/export/"))
        assert {each.status_code for each in texts} == {200}
        return page["story"], page["notation"], table["seat"], [each.getvalue() for each in texts]

    before = pages()
    packed(game)
    with CaptureQueriesContext(connection) as queries:
        assert pages() == before
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "DECLARE"}


@pytest.mark.both_ways
def test_a_packed_game_gets_its_review_and_puzzles_and_spares_whoever_has_its_ids(client, run_jobs):
    game = packed(left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT))
    other = start_game(new_player(), 1)
    for step_id in (row["id"] for row in as_read(game) if "id" in row):  # As after a restore.
        Step.objects.create(id=step_id, game=other, board=other.board, on_line=False)
    others = rows_of(other)

    open_review(client, game)
    run_jobs()

    [moment] = open_review(client, game).context["story"].losing
    assert moment.played == "10♥ to a free cell"
    assert Puzzle.objects.get().losing_move == LOSES_TIGHT_SPOT
    assert [row["verdict"] for row in as_read(game) if "id" in row] == ["winnable", "lost"]
    assert (rows_of(game), rows_of(other)) == ([], others)


def test_a_pack_is_settled_as_rows_are():
    games = [left_game(1, DEAL_1_LOSS) for _ in range(2)]
    settle_game(games[0])
    settle_game(packed(games[1]))
    in_rows, in_pack = ([row for row in renumbered(as_read(each)) if "id" in row] for each in games)
    assert in_pack == [row | {"game_id": games[1].id} for row in in_rows]
    assert in_pack[-1]["verdict"] == "lost"


@pytest.mark.parametrize(("detour", "is_steady"), [(DEAL_1_LOSS[:1], True), (DEAL_1_LOSS, False)])
def test_a_win_that_was_packed_before_a_worker_came_is_completed(run_jobs, detour, is_steady):
    game = press(make_moves(start_game(new_player(), 1), detour), "restart")
    packed(play_to_win(game))
    run_jobs()
    assert Result.objects.values_list("awaits_solver", "steady_light").get() == (False, is_steady)


def test_a_reader_that_came_before_the_packing_still_finds_the_game():
    stale = make_moves(start_game(new_player(), 4), DEAL_4_WIN)
    rows = rows_of(stale)
    packed(stale)
    assert as_read(stale) == rows

    stale.save()  # The job sees it again, and must not pack nothing over its pack.
    packed(stale)
    assert is_whole(stale, rows)


def test_a_reader_that_came_before_the_unpacking_still_finds_the_game():
    stale = packed(left_game(1, DEAL_1_LOSS))
    Review.objects.create(game=stale, is_ready=True, steps_done=7)
    unpack(reloaded(stale))
    assert as_read(stale) == rows_of(stale)
    assert len(logs_of([stale], "move")[stale.id]) == len(DEAL_1_LOSS)
    assert Review.objects.values_list("is_ready", "steps_done").get() == (False, 0)
