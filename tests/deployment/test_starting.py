"""What goes wrong at the start gets a plain answer, and leaves data that the next start can use."""

import os
import resource
import signal
import subprocess

import pytest

from config.management.commands.serve import site_url
from tests.support.processes import free_port
from tests.support.production import production_variables
from tests.support.programs import require
from tests.support.server import MANAGE, Server, clean_environment, manage
from tests.support.services import Postgres
from tests.support.stored_data import BACKUP


def run(*arguments, folder, largest_file=None, **variables):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
        if largest_file:
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        # Python would keep the compiled files that the limit cuts short.
        env=clean_environment(FREECELL_DATA_DIR=folder, PYTHONDONTWRITEBYTECODE=1, **variables),
        preexec_fn=prepare,
        process_group=0,
        capture_output=True,
        text=True,
        timeout=120,
    )


def serve(folder, *arguments, **options):
    return run("serve", "--port", free_port(), *arguments, folder=folder, **options)


def interrupted_at(moment, name="SIGINT"):
    return {
        "DJANGO_SETTINGS_MODULE": "tests.support.interrupting_settings",
        "SIGNAL_AT": moment,
        "SIGNAL": name,
        "SPARED_GROUP": os.getpgrp(),
    }


def assert_refused(result, cause):
    assert "Traceback" not in result.stderr
    assert cause in result.stderr
    assert result.returncode == 1


def assert_it_migrates(folder, **variables):
    migrated = manage("migrate", data_dir=folder, **variables)
    assert migrated.returncode == 0, migrated.stderr.decode()


def test_the_host_may_be_a_name(tmp_path):
    with Server(tmp_path, "--host", "localhost") as server:
        assert server.health()


@pytest.mark.parametrize(
    ("host", "shown"),
    [("0.0.0.0", "localhost"), ("192.0.2.7", "192.0.2.7"), ("2001:db8::7", "[2001:db8::7]")],
)
def test_the_address_that_it_prints_is_one_that_it_listens_on(host, shown):
    assert site_url(host, host, 8000) == f"http://{shown}:8000/"


@pytest.mark.parametrize("host", ["", "é" * 70])
def test_what_is_no_host_is_refused(tmp_path, host):
    refused = serve(tmp_path, "--host", host)
    assert "Traceback" not in refused.stderr
    assert "argument --host: give an address or a name" in refused.stderr


def test_a_disk_that_fills_is_named_and_the_next_start_goes_on(tmp_path):
    refused = serve(tmp_path, largest_file=300_000)
    assert_refused(refused, f"Cannot use the database in {tmp_path}")
    assert "full" in refused.stderr
    assert_it_migrates(tmp_path)


def test_a_disk_that_fills_with_static_files(tmp_path):
    options = {"folder": tmp_path, "largest_file": 1000, **production_variables()}
    assert_refused(run("collectstatic", "--no-input", **options), "File too large")


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "freecell.sqlite3").write_text("Something else altogether")
    assert_refused(serve(tmp_path), "file is not a database")


@pytest.mark.parametrize("command", [["migrate"], ["backup", "-"]])
def test_a_database_that_does_not_answer_is_named_without_its_password(tmp_path, command):
    url = f"postgres://freecell:hunter2@127.0.0.1:{free_port()}/freecell"
    refused = run(*command, folder=tmp_path, DATABASE_URL=url)
    assert_refused(refused, "Cannot use the database at DATABASE_URL")
    assert "hunter2" not in refused.stderr


def test_a_setting_that_is_checked_late_is_named(tmp_path):
    assert_refused(serve(tmp_path, FREECELL_SENTRY_DSN="nonsense"), "FREECELL_SENTRY_DSN")


def test_the_traceback_can_be_asked_for(tmp_path):
    (tmp_path / "freecell.sqlite3").write_text("Something else altogether")
    assert "Traceback" in serve(tmp_path, "--traceback").stderr


@pytest.mark.parametrize(("moment", "status"), [("loading", 130), ("migrating", 130), ("web", 0)])
def test_ctrl_c_stops_it_quietly(tmp_path, moment, status):
    options = ["--web-only"] if moment == "web" else []
    stopped = serve(tmp_path, *options, **interrupted_at(moment))
    assert (stopped.returncode, stopped.stderr) == (status, "")


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_migration_is_never_applied_without_being_recorded(tmp_path, name):
    assert serve(tmp_path, **interrupted_at("recording", name)).returncode in (130, -9)
    assert_it_migrates(tmp_path)


def test_nor_is_it_by_a_restore(tmp_path):
    killed = run("restore", BACKUP, folder=tmp_path, **interrupted_at("recording", "SIGKILL"))
    assert killed.returncode == -9
    again = run("restore", BACKUP, folder=tmp_path)
    assert again.returncode == 0, again.stderr


def test_nor_is_it_on_postgres(tmp_path):
    require("Postgres")
    with Postgres() as postgres:
        database = {"DATABASE_URL": postgres.new_database()}
        assert serve(tmp_path, **database, **interrupted_at("recording", "SIGKILL")).returncode < 0
        assert_it_migrates(tmp_path, **database)
