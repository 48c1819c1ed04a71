"""The offline copy, and what the device has kept, are in the language that the player reads."""

import json

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.play import change_preferences
from games.play.presence import TOO_MUCH_TIME
from games.table.kept_words import WON_ELSEWHERE, about_the_time
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until

HAS_ONLY_THIS_COPY = """async (ending) => {
  const { active, installing, waiting } = await navigator.serviceWorker.ready;
  const names = await caches.keys();
  const isSettled = active.state === "activated" && !installing && !waiting;
  return isSettled && names.length === 1 && names[0].endsWith(ending);
}"""
CHANGE_THE_RECORD = """async ([game, words]) => {
  const { store } = await import("/static/js/device/store.js");
  await store.change((kept) => {
    Object.assign(kept.copies[0].game, game);
    kept.words = words;
  });
}"""

pytestmark = pytest.mark.browser_context_args(locale="de-DE")


def wait_for_copy(table, ending):
    wait_until(lambda: table.page.evaluate(HAS_ONLY_THIS_COPY, ending), f"the copy {ending}")


def in_scripts(table, text):
    """A text as the page's own translations have it."""
    catalog = json.loads(table.page.locator("#words").text_content())["catalog"]
    return catalog.get(text, text)


def expect_offline_pages_in(language, table):
    page = table.page
    page.goto(table.url + "/help/")
    expect(page.locator("html")).to_have_attribute("lang", language)
    page.goto(table.url + "/")
    table.expect_light("offline")
    expect(page.locator("html")).to_have_attribute("lang", language)
    with translation.override(language):
        undo = translation.pgettext("toolbar", "Undo")
    expect(page.locator("[data-command=undo]")).to_have_text(undo)
    page.locator("[data-command=hint]").click()
    refusal = in_scripts(table, "Hint needs a connection. You can play on without it.")
    expect(page.locator("#notice")).to_have_text(refusal)
    name = in_scripts(table, "Deal %(number)s") % {"number": 4}
    expect(page.locator("#game-name")).to_have_text(name)


def test_the_copy_follows_the_browser_and_then_the_player_s_picks(server, phone):
    table = phone.visit("/deal/4/")
    table.tap(*DEAL_4_WIN[:2])
    table.expect_moves(2)
    server.stop()
    expect_offline_pages_in("de", table)
    expect(table.page.locator("html.english-courts")).to_have_count(0)

    table.page.goto("about:blank")
    server.start()
    player = table.player(language="fr")
    table.page.goto(server.url + "/")
    wait_for_copy(table, "-fr-own")
    change_preferences(player, english_courts=True)
    table.page.goto(server.url + "/")
    wait_for_copy(table, "-fr-english")
    server.stop()

    expect_offline_pages_in("fr", table)
    expect(table.page.locator("html.english-courts")).to_have_count(1)
    table.expect_moves(2)


def test_a_record_in_english_is_shown_in_the_page_s_language(server, phone):
    table = phone.visit("/deal/4/")
    table.tap(*DEAL_4_WIN[:2])
    table.expect_moves(2)
    server.stop()
    daily = {"kind": "daily", "name": "Daily, 1 May", "day": "1 May", "link": "/daily/2026-05-01/"}
    doubt = about_the_time(TOO_MUCH_TIME)["word"]
    table.page.evaluate(CHANGE_THE_RECORD, [daily, [WON_ELSEWHERE, doubt]])

    table.page.goto(server.url + "/")

    table.expect_light("offline")
    name = in_scripts(table, "Daily, %(date)s") % {"date": "1. Mai"}
    expect(table.page.locator("#game-name")).to_have_text(name)
    for text in (WON_ELSEWHERE, TOO_MUCH_TIME, doubt.removeprefix(f"{TOO_MUCH_TIME} ")):
        expect(table.page.locator(".messages")).to_contain_text(in_scripts(table, text))
