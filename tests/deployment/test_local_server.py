"""The default way of running: SQLite, and solver processes that the server starts."""

import signal
import sqlite3
from contextlib import closing, suppress

import psutil
import pytest

from tests.support.crowd import Crowd, kill_in_mid_search
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import is_running, wait_until
from tests.support.programs import linux_only
from tests.support.server import Server, manage
from tests.support.web_player import WebPlayer, over_http

pytestmark = pytest.mark.xdist_group("local")
STALLING = "tests.support.stalling_settings"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("local") / "with spaces, ünïcode"


@pytest.fixture(scope="module")
def shared(folder):
    # Python would keep the compiled files that the full disk cuts short, and break later tests.
    with Server(folder, DJANGO_SETTINGS_MODULE=STALLING, PYTHONDONTWRITEBYTECODE=1) as server:
        yield server


@pytest.fixture
def server(shared):
    if not shared.is_running:
        shared.start()
    return shared


def new_player(server):
    return WebPlayer(over_http(server.url))


def is_solver(process):
    with suppress(psutil.Error):
        return "local_worker" in " ".join(process.cmdline())
    return False


def solvers(server):
    return list(filter(is_solver, server.descendants()))


def web_process(server):
    return wait_until(lambda: solvers(server), "a solver")[0].parent()


def wait_for_the_end_of(processes):
    assert processes
    wait_until(lambda: not any(map(is_running, processes)), "the children to stop")


def test_the_light_says_checking_while_workers_start_and_then_turns_green(tmp_path):
    (hold := tmp_path / "hold-start").touch()
    with Server(tmp_path, DJANGO_SETTINGS_MODULE=STALLING) as server:
        player = new_player(server).open("/deal/1/")
        assert player.poll().data("light") == "checking"
        assert server.health()["workers"]["light"] == "starting"
        hold.unlink()
        assert set(player.watch(seconds=600)) <= {"checking", "green"}
        assert player.light == "green"
        assert f"http://localhost:{server.port}/" in server.output()


@linux_only
def test_the_solver_is_loaded_only_by_its_own_processes(server):
    def has_the_solver(process):
        return any("llvmlite" in area.path for area in process.memory_maps())

    assert new_player(server).open("/deal/2/").verdict(600) == "green"
    assert not has_the_solver(web_process(server))
    assert any(map(has_the_solver, solvers(server)))


@linux_only
def test_a_full_disk_is_not_healthy_until_there_is_room_again(server):
    player = new_player(server).open("/deal/4/")
    web = web_process(server)
    limits = web.rlimit(psutil.RLIMIT_FSIZE)
    web.rlimit(psutil.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        assert player.try_command("move", "first", move=DEAL_4_WIN[0]).status == 503
        assert player.get("/healthz").status == 503
    finally:
        web.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert server.health()
    assert player.try_command("move", "first", move=DEAL_4_WIN[0]).status == 200


def test_a_second_server_cannot_take_the_port(server, tmp_path):
    refused = manage("serve", "--port", server.port, data_dir=tmp_path)
    assert refused.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}".encode() in refused.stderr


def test_a_lock_held_in_the_launcher_does_not_block_the_web_process(tmp_path):
    with Server(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.held_lock_settings") as server:
        assert server.health()


def test_the_solver_is_killed_in_mid_search(server, folder):
    def light_solvers():
        return [each for each in solvers(server.wait_for_workers()) if "light" in each.cmdline()]

    kill_in_mid_search(player := new_player(server), light_solvers, folder)
    assert player.verdict() == "red"


def test_the_server_is_killed_during_play_and_leaves_no_children(server, folder):
    def stored_events():
        with closing(sqlite3.connect(folder / "freecell.sqlite3")) as database:
            query = "SELECT game_id, request_id FROM games_event ORDER BY number"
            return database.execute(query).fetchall()

    with Crowd(lambda: new_player(server), stored_events, seed=106) as players:
        orphans = solvers(server)
        web_process(server).kill()
        wait_for_the_end_of(orphans)
        players.wait_for_moves()
        orphans = server.descendants()
        server.kill()
        wait_for_the_end_of(orphans)
        server.start()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_and_all_its_children(server, stop):
    children = wait_until(lambda: solvers(server) and server.descendants(), "a solver")
    server.forget_output()
    server.popen.send_signal(stop)
    assert server.popen.wait(60) == 0
    wait_for_the_end_of(children)
    assert "Traceback" not in server.recent_output()
