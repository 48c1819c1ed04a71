"""Real processes are killed during play. Leaving a `Crowd` checks that every acknowledged move is
stored exactly once, that no verdict was wrong, and that the light has come back."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from games.engine import legal_moves
from tests.support.crowd import Crowd, kill_in_mid_search
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until
from tests.support.programs import linux_only

pytestmark = pytest.mark.xdist_group("production")


@pytest.fixture
def crowd(production):
    def stored_events():
        return production.query("SELECT game_id, request_id FROM games_event ORDER BY number")

    production.web.wait_for_workers()
    return lambda seed: Crowd(production.new_player, stored_events, seed)


def test_a_worker_is_killed_in_mid_search(production, crowd):
    player = production.new_player()
    with crowd(seed=100):
        kill_in_mid_search(player, production.light.descendants, production.folder / "light")
    assert player.verdict() == "red"


def test_a_whole_worker_is_killed_and_started_again(production, crowd):
    with crowd(seed=101) as players:
        production.light.kill()
        players.wait_for_moves()
        production.light.start()


def test_redis_stops_and_starts_again(production, crowd):
    with crowd(seed=102) as players:
        production.redis.kill()
        players.wait_for_moves()
        newcomer = production.new_player().open("/deal/1029/")
        move = next(iter(legal_moves(newcomer.position)))
        first_try = newcomer.try_command("move", "first", move=move)
        assert (first_try.status, newcomer.light) == (200, "unavailable")
        assert newcomer.get("/accounts/login/").status == 200
        production.redis.start()
    assert newcomer.verdict() == "green"


def test_redis_hangs_and_wakes(production, crowd):
    with crowd(seed=103) as players:
        production.redis.popen.send_signal(signal.SIGSTOP)
        try:
            players.wait_for_moves(5)
        finally:
            production.redis.popen.send_signal(signal.SIGCONT)


def test_postgres_crashes_and_starts_again(production, crowd):
    with crowd(seed=104):
        production.postgres.popen.send_signal(signal.SIGQUIT)  # no checkpoint, as in a crash
        production.postgres.popen.wait()
        visitor = production.new_player()
        statuses = [visitor.get(path).status for path in ("/healthz", "/leaderboards/")]
        production.postgres.start()
    assert statuses == [503, 503]


def test_the_web_processes_are_killed_in_mid_move(production, crowd):
    player = production.new_player().open("/deal/4/")
    player.move(DEAL_4_WIN[0])
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    with crowd(seed=105) as players, ThreadPoolExecutor(1) as background:
        with psycopg.connect(production.database_url) as blocker:
            # Holds each move after it has stored its position, and before it has logged it.
            blocker.execute("LOCK TABLE games_event IN SHARE MODE")
            moved = background.submit(player.move, DEAL_4_WIN[1])
            wait_until(lambda: len(production.query(waiting)) >= 4, "the moves to be under way")
            for process in production.web.descendants():
                process.kill()
        moved.result()
    stored = [request for game, request in players.stored_events() if str(game) == player.game_id]
    assert stored == player.acknowledged
    assert player.version == 2


@linux_only
def test_no_web_process_loads_the_solver(production):
    def has_the_solver(process):
        return any("llvmlite" in area.path for area in process.memory_maps())

    assert production.new_player().open("/deal/777/").verdict() == "green"
    assert not any(map(has_the_solver, production.web.descendants()))
    assert all(map(has_the_solver, production.light.descendants()))


def test_slow_work_runs_at_a_lower_priority(production):
    assert psutil.Process(production.slow.popen.pid).nice() > psutil.Process().nice()
    assert psutil.Process(production.light.popen.pid).nice() == psutil.Process().nice()
