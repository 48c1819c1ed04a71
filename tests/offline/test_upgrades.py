"""The server is replaced by a newer one while a browser has moves still unsent."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.devices import HAS_THE_OFFLINE_COPY
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import ROOT, wait_until
from tests.support.programs import leave_out, require
from tests.support.release import unpack_release
from tests.support.server import Server

WIN = list(DEAL_4_WIN)
KEPT = "caches.keys()"
HAS_A_TABLE = """async () => (await caches.keys()).length === 1
  && Boolean(await caches.match("/offline/table/", { ignoreVary: true }))"""


@pytest.fixture
def server(tmp_path):
    """On SQLite and its own data, so that each version migrates it. Not yet started."""
    server = Server(tmp_path / "data")
    yield server
    server.stop()
    print(server.output())


def switch(server, source):
    server.stop()
    server.command[:2] = [sys.executable, str(source / "manage.py")]
    server.start()


@pytest.fixture
def first_release(tmp_path):
    require("git")
    try:
        return unpack_release(tmp_path / "release")
    except subprocess.CalledProcessError:
        leave_out("needs the project's git history")


@pytest.fixture
def next_release(tmp_path):
    """This version, with a new word on the table."""
    folder = tmp_path / "next"
    for name in ("accounts", "config", "core", "games", "leaderboards", "static", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "manage.py", folder)
    controls = folder / "templates/table/controls.html"
    controls.write_text(controls.read_text().replace('"Redo"', '"Do again"'))
    return folder


def test_a_page_from_before_offline_play_goes_on_and_its_kept_moves_are_accepted(
    server, phone, first_release
):
    switch(server, first_release)
    table = phone.open("/deal/4/")
    table.page.on("dialog", lambda dialog: dialog.accept())
    table.page.evaluate(HAS_THE_OFFLINE_COPY)
    table.tap(*WIN[:2])
    expect(table.stat("moves")).to_have_text("2")
    server.stop()
    table.tap(*WIN[2:4])

    switch(server, ROOT)
    expect(table.stat("moves")).to_have_text("4")
    table.expect_light("green")

    table.page.route("**/move/", lambda route: route.abort())
    table.tap(*WIN[4:7])
    table.page.reload()
    table.expect_moves(7)

    wait_until(lambda: table.page.evaluate(HAS_A_TABLE), "the new offline copy")
    server.stop()
    table.page.reload()
    table.expect_light("offline")
    table.expect_moves(7)


def test_the_device_gets_the_new_pages_and_loses_no_move(server, phone, next_release):
    server.start()
    table = phone.visit("/deal/4/")
    old = table.page.evaluate(KEPT)
    server.stop()
    table.tap(*WIN[:4])
    phone.close()

    switch(server, next_release)
    table = phone.open("/")
    table.expect_moves(4)
    wait_until(lambda: old[0] not in table.page.evaluate(KEPT), "the new offline copy")
    server.stop()

    table.page.reload()
    expect(table.button("Do again")).to_be_visible()
    table.expect_moves(4)
