"""axe on the table's states and dialogs, and what axe cannot judge: pictures behind the text."""

from base64 import b64encode
from itertools import combinations

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from accounts.players import GUEST_COOKIE
from games.play import start_game
from games.progress.unlocks import TABLES
from tests.support.access import SMALL_PHONE, faults_by_day_and_night, faults_on
from tests.support.playing import make_moves, new_player
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN
from tests.support.studied_games import guest_cookie
from tests.support.winning import begin_daily, play_to_win

STATES = ("checking", "green", "red", "amber", "off", "unavailable", "offline")
TARGETS = {"runOnly": ["target-size", "link-name"]}

_LUMINANCES = """async ([png, size]) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(size, size).getContext("2d");
  canvas.imageSmoothingQuality = "high";
  canvas.drawImage(picture, 0, 0, size, size);
  const { data } = canvas.getImageData(0, 0, size, size);
  const linear = (i) => ((data[i] / 255 + 0.055) / 1.055) ** 2.4;
  return Array.from({ length: size * size }, (_, pixel) =>
    0.2126 * linear(pixel * 4) + 0.7152 * linear(pixel * 4 + 1) + 0.0722 * linear(pixel * 4 + 2));
}"""

_LOAD_BACKGROUND = r"""() => Promise.all(
  [...getComputedStyle(document.body).backgroundImage.matchAll(/url\("(.+?)"/g)]
    .map(([, src]) => Object.assign(new Image(), { src }).decode()))"""

_PAINT_WITH_INK = """() => {
  const { style } = document.body.appendChild(document.createElement("div"));
  style.cssText = "position: fixed; inset: 0; width: 32px; height: 32px; background: var(--ink)";
}"""

_HIDE = "(elements) => elements.forEach(({ style }) => { style.opacity = 0 })"


def in_greyscale(locator, size=32):
    """The luminance of each point of a screenshot, scaled to a small square."""
    return locator.page.evaluate(_LUMINANCES, [b64encode(locator.screenshot()).decode(), size])


@pytest.fixture(scope="module")
def browser(drawing_browser):
    return drawing_browser


@pytest.fixture
def sit_at(site, new_context):
    def open_table(player, path):
        context = new_context(viewport=SMALL_PHONE, reduced_motion="reduce")
        context.add_cookies(
            [{"name": GUEST_COOKIE, "value": guest_cookie(player), "url": site.url}]
        )
        page = context.new_page()
        page.goto(site.url + path)
        return page

    return open_table


def test_a_game_s_states_and_dialogs(sit_at, axe_source):
    game = make_moves(start_game(new_player(), 1), DEAL_1_LOSS)
    page = sit_at(game.player, "/")
    expect(page.get_by_role("button", name="Rewind")).to_be_visible()
    assert faults_on(page, axe_source) == []

    page.get_by_role("button", name="Rewind").click()
    expect(page.locator("[data-light]")).to_have_attribute("data-light", "green")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("[data-hint-card]")).to_be_visible()
    page.locator("[data-card='8C']").click()
    assert faults_by_day_and_night(page, axe_source) == []
    for width, height in [(568, 320), (1366, 650), SMALL_PHONE.values()]:
        page.set_viewport_size({"width": width, "height": height})
        assert faults_on(page, axe_source, TARGETS) == [], width

    for name in ("Menu", "New deal", "Pause"):
        page.get_by_role("button", name=name).click()
        expect(page.get_by_role("dialog", name=name)).to_be_visible()
        assert faults_by_day_and_night(page, axe_source) == [], name
        page.keyboard.press("Escape")


def test_the_question_before_abandoning(sit_at, axe_source):
    game = make_moves(start_game(new_player(), 1), DEAL_1_LOSS[:1])
    page = sit_at(game.player, "/deal/4/")
    page.locator("[data-card='8S']").dblclick()
    expect(page.get_by_role("alertdialog")).to_be_visible()
    assert faults_by_day_and_night(page, axe_source) == []


def test_the_summary_of_a_win(sit_at, axe_source):
    game = make_moves(start_game(new_player(), 4), DEAL_4_WIN[:-1])
    page = sit_at(game.player, "/")
    last = DEAL_4_WIN[-1]
    page.locator(f"[data-card='{last.card}']").click()
    page.locator(f"[data-pile='{last.place}']").click()
    expect(page.locator("[data-won]").get_by_role("link", name="Review")).to_be_visible()
    assert faults_by_day_and_night(page, axe_source) == []


def test_a_daily_that_has_been_won(sit_at, axe_source):
    game = play_to_win(begin_daily(new_player()))
    page = sit_at(game.player, f"/daily/{game.daily_date}/")
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    assert faults_by_day_and_night(page, axe_source) == []


def test_the_light_s_states_differ_in_word_and_in_greyscale(sit_at):
    page = sit_at(new_player(light=False), "/deal/1/")
    words, shapes = set(), {}
    for state in STATES:
        light = render_to_string(
            "table/lamp.html", {"state": state, "light": {"positions_searched": 1}}
        )
        page.locator("[data-light]").evaluate("(old, html) => { old.outerHTML = html }", light)
        words.add(page.locator("[data-light] strong").inner_text())
        shapes[state] = [grey > 0.2 for grey in in_greyscale(page.locator("[data-light] .lamp"))]

    assert len(words) == len(STATES)
    for one, other in combinations(STATES, 2):
        differing = sum(a != b for a, b in zip(shapes[one], shapes[other], strict=True))
        assert differing > 0.1 * len(shapes[one]), f"{one} looks like {other}"


def test_green_leaves_the_edges_of_the_screen_alone(sit_at):
    page = sit_at(new_player(), "/deal/1/")
    expect(page.locator("[data-light]")).to_have_attribute("data-light", "green")
    page.locator("#table > :not(.glow)").evaluate_all(_HIDE)
    lit = in_greyscale(page.locator("body"))
    page.locator(".glow").evaluate_all(_HIDE)
    unlit = in_greyscale(page.locator("body"))

    gains = [after - before for after, before in zip(lit, unlit, strict=True)]
    assert 0.005 < max(gains) < 0.05
    assert max(gains[:32] + gains[31::32]) < 0.001  # the top edge and the right one


def test_text_can_be_read_anywhere_on_every_table(sit_at):
    page = sit_at(new_player(), "/help/")
    page.evaluate("document.body.replaceChildren()")
    surfaces = set()
    for table in TABLES:
        page.evaluate("(name) => { document.body.className = name }", f"felt table-{table.key}")
        page.evaluate(_LOAD_BACKGROUND)
        greys = in_greyscale(page.locator("body"))
        page.evaluate(_PAINT_WITH_INK)
        ink = min(in_greyscale(page.locator("body > div")))
        page.evaluate("document.body.replaceChildren()")
        assert (ink + 0.05) / (max(greys) + 0.05) >= 4.5, table.name
        surfaces.add(tuple(greys))
    assert len(surfaces) == len(TABLES)
