"""Behind a real PgBouncer, which gives each transaction another of its connections."""

import psycopg

from tests.support.positions import DEAL_4_WIN
from tests.support.programs import require
from tests.support.server import Server, manage
from tests.support.services import PgBouncer
from tests.support.web_player import WebPlayer, over_http

AS_A_LIGHT_WORKER = """
from django.db import connection
from core.jobs.worker import Queue, prepare

prepare([Queue.LIGHT])
cursor = connection.cursor()
for _ in range(10):
    cursor.execute("SELECT current_setting(%s)", ["synchronous_commit"])
print(*cursor.fetchone())
cursor.execute("SELECT count(*) > 0 FROM pg_prepared_statements")
print(*cursor.fetchone())
"""


def test_a_game_is_played_and_exported_through_a_pooler(postgres, tmp_path):
    require("PgBouncer")
    with (
        PgBouncer(postgres.new_database()) as pooler,
        Server(tmp_path, DATABASE_URL=pooler.url) as server,
    ):
        server.wait_for_workers()
        player = WebPlayer(over_http(server.url)).open("/deal/4/")
        assert player.verdict(20) == "green"
        for move in DEAL_4_WIN:
            player.move(move)
        assert player.game_id in player.get("/accounts/export/").text
        assert "Traceback" not in server.output()

        # What one client sets, the next would inherit: moves would not wait for the disk.
        with psycopg.connect(pooler.url, autocommit=True, prepare_threshold=None) as client:
            settings = {client.execute("SHOW synchronous_commit").fetchone() for _ in range(20)}
        assert settings == {("on",)}


def test_a_direct_connection_keeps_its_shortcuts(postgres, tmp_path):
    shown = manage(
        "shell",
        "--no-imports",
        "-c",
        AS_A_LIGHT_WORKER,
        data_dir=tmp_path,
        DATABASE_URL=postgres.url(),
        DJANGO_SETTINGS_MODULE="tests.support.chores.settings",
    )
    assert shown.stdout.split() == [b"off", b"True"], shown.stderr.decode()
