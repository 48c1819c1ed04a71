"""A browser with a profile on disk, which a test may close, kill and open again."""

from contextlib import suppress
from datetime import timedelta

import psutil
from django.db.models import F
from django.test import Client

from games.models import Game
from tests.support.processes import is_running, wait_until
from tests.support.table import Table
from tests.support.tour import share_cookies

HAS_THE_OFFLINE_COPY = """async () => {
  const { active } = await navigator.serviceWorker.ready;
  while (active.state !== "activated") await new Promise((done) => (active.onstatechange = done));
}"""
# What a script that found the device could read.
READ_STORAGE = """async () => {
  const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await answer(indexedDB.open("freecell"));
  const all = await answer(database.transaction("players").objectStore("players").getAll());
  database.close();
  return all;
}"""


class Device:
    def __init__(self, site, launch, profile=None, *, keeps_pages=False):
        self.site, self._launch, self.profile = site, launch, profile
        self.keeps_pages = keeps_pages
        self.context = None
        self.tables = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        assert [error for table in self.tables for error in table.errors] == []

    def open(self, path):
        """A new tab, in a browser that starts now if need be."""
        self.tables.append(table := Table(self._started().new_page(), self.site))
        table.page.goto(self.site.url + path)
        return table

    def visit(self, path):
        """Open a page, and stay until the device is ready to do without the server."""
        table = self.open(path)
        if self.keeps_pages:
            table.page.evaluate(HAS_THE_OFFLINE_COPY)
        wait_until(lambda: any(kept["stock"] for kept in stored_on(table)), "provisions")
        return table

    def sign_in(self, player):
        client = Client()
        client.force_login(player.user)
        share_cookies(client, self._started(), self.site.url, lasting=True)
        return self

    def close(self):
        if self.context:
            self.context.close()
        self.context = None

    def kill(self):
        """As a phone does, or a flat battery: the browser gets no chance to save anything."""
        ours = []
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if str(self.profile) in " ".join(process.cmdline()):
                    ours.append(process)
        assert ours
        for process in ours:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not any(map(is_running, ours)), "the browser to die")
        self.context = None

    def _started(self):
        self.context = self.context or self._launch()
        return self.context


def stored_on(table):
    return table.page.evaluate(READ_STORAGE)


def let_time_pass(table, seconds):
    """For the page, whose `clock` must be installed, and for the server's records alike."""
    span = timedelta(seconds=seconds)
    moments = ("created_at", "started_at", "clock_heard_at")
    Game.objects.update(**{name: F(name) - span for name in moments})
    table.page.clock.run_for(seconds * 1000)
