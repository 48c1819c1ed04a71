"""Each language on the smallest phone, and what it loads."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from games.play import start_game
from tests.support.access import SMALL_PHONE
from tests.support.languages import KING_OF_HEARTS
from tests.support.matches import league_of
from tests.support.members import member, sign_in
from tests.support.playing import make_moves
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.processes import ROOT
from tests.support.programs import require
from tests.support.tour import share_cookies
from translating.catalogues import translated_languages

FIND_MISFITS = (ROOT / "tests/support/fit.js").read_text()
ON_ITS_SIDE = {"width": 568, "height": 320}


def misfits(page):
    page.evaluate("async () => { await document.fonts.ready }")
    return page.evaluate(FIND_MISFITS)


@pytest.fixture
def phone_of(site, new_context, client):
    def open_phone(player, language):
        sign_in(client, player.user.email)
        client.get("/accounts/")  # takes the message that would lie over the table
        context = new_context(viewport=SMALL_PHONE, reduced_motion="reduce", locale=language)
        share_cookies(client, context, site.url)
        return context.new_page()

    return open_phone


@pytest.mark.parametrize("language", translated_languages())
def test_the_table_the_summary_a_league_and_the_settings_fit(site, phone_of, language):
    if language == "ja":
        require("Japanese font")
    player = member()
    league = league_of(player, member())
    lost = make_moves(start_game(player, 1), DEAL_1_LOSS)
    page, found = phone_of(player, language), {}

    page.goto(site.url)
    expect(page.locator("#rewind")).to_be_visible()
    found["red"] = misfits(page)
    page.locator("#rewind").click()
    expect(page.locator("[data-light]")).to_have_attribute("data-light", "green")
    page.keyboard.press("h")
    expect(page.locator("[data-hint-card]")).to_be_visible()
    found["hint"] = misfits(page)
    for size, dialog in product((ON_ITS_SIDE, SMALL_PHONE), ("menu", "new-deal")):
        page.set_viewport_size(size)
        page.evaluate("(id) => document.getElementById(id).showModal()", dialog)
        found[f"{dialog} at {size['width']} px"] = misfits(page)
        page.keyboard.press("Escape")

    page.goto("about:blank")  # or the open table would follow to the next game by itself
    make_moves(start_game(player, 4, abandon=lost.id), DEAL_4_WIN[:-1])
    page.goto(site.url)
    page.locator(f"[data-card='{DEAL_4_WIN[-1].card}']").click()
    page.locator(f"[data-pile='{DEAL_4_WIN[-1].place}']").click()
    expect(page.locator("[data-won] a[href^='/review/']")).to_be_visible()
    for size in (ON_ITS_SIDE, SMALL_PHONE):
        page.set_viewport_size(size)
        found[f"summary at {size['width']} px"] = misfits(page)

    for path in (f"/leagues/{league.id}/", "/settings/"):
        assert page.goto(site.url + path).ok
        found[path] = misfits(page)
    assert {where: faults for where, faults in found.items() if faults} == {}


def test_the_check_finds_text_that_does_not_fit(page):
    page.set_content(
        '<button style="width: 3em; white-space: nowrap">Much too long</button>'
        '<p style="width: 3em; overflow-wrap: anywhere">Einstellungen</p>'
        '<p>Under<span style="margin-left: -2em">Over</span></p>'
    )
    assert misfits(page) == [
        "cut off: Much too long",
        "broken: Einstellungen",
        "overlap: Under / Over",
    ]


@pytest.mark.parametrize(("language", "has_our_fonts"), [("de", True), ("ja", False)])
def test_a_visitor_loads_only_their_own_language(site, new_context, language, has_our_fonts):
    page, responses = new_context(locale=language).new_page(), []
    page.on("requestfinished", lambda request: responses.append(request.response()))
    page.goto(site.url + "/deal/1/")
    expect(page.locator("[data-light]")).to_have_attribute("data-light", "green")
    page.evaluate("async () => { await document.fonts.ready }")

    assert any(each.url.endswith(".woff2") for each in responses) == has_our_fonts
    worded = [
        each for each in responses if re.search("html|json|script", each.headers["content-type"])
    ]
    loaded = "".join(each.text() for each in worded)
    assert [code for code, name in KING_OF_HEARTS.items() if name in loaded] == [language]
