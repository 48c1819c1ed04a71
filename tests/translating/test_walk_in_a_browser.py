"""Under the pseudo-language, nothing that a script writes into a page has English in it."""

import pytest
from playwright.sync_api import expect

from tests.support.english import english_in
from tests.support.lessons import LESSONS, right_moves, wrong_moves
from tests.support.positions import board
from tests.support.pseudo_language import CODE, pseudo
from tests.support.server import Server
from tests.support.table import Table
from tests.support.unmarked import SPOKEN_ATTRIBUTES

pytestmark = pytest.mark.xdist_group("pseudo-language")

# Hands every text to `noteTexts` as it appears, since an announcement is soon replaced.
WATCH = """(attributes => {
  const textsOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      return node.parentElement?.closest("script, style, noscript, textarea, [translate=no]")
        ? [] : [node.data];
    }
    if (node.nodeType !== Node.ELEMENT_NODE || node.translate === false) return [];
    return [...attributes.map((name) => node.getAttribute(name) ?? ""),
            ...[...node.childNodes].flatMap(textsOf)];
  };
  new MutationObserver((changes) => {
    const nodes = changes.flatMap(
      (each) => each.type === "childList" ? [...each.addedNodes] : [each.target]);
    noteTexts([...new Set(nodes.filter((node) => node.isConnected).flatMap(textsOf))]);
  }).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: attributes });
})"""
ENDING = board("JS KS", "JD KD QS", "QD", "KC", "QH KH")


@pytest.fixture
def pseudo_site(site_variables, transactional_db, pseudo_locale, tmp_path):
    variables = site_variables | {
        "DJANGO_SETTINGS_MODULE": "tests.support.pseudo_settings",
        "TEST_PSEUDO_LOCALE": pseudo_locale,
    }
    with Server(tmp_path, **variables) as server:
        yield server.wait_for_workers("light", "slow")
        print(server.output())


def test_the_table_a_lesson_the_solver_a_review_and_settings(pseudo_site, new_context):
    context = new_context(locale=CODE, reduced_motion="reduce")
    texts = set()
    context.expose_function("noteTexts", texts.update)
    context.add_init_script(f"{WATCH}({sorted(SPOKEN_ATTRIBUTES)})")
    table = Table(context.new_page(), pseudo_site)
    for leg in (play, win_and_review, learn, solve, change_settings):
        leg(table, table.page)
    table.page.evaluate("document.querySelector('[role=status]').textContent = 'Planted'")
    table.page.evaluate("noteTexts([])")
    assert english_in(*texts) == ["Planted"]
    assert table.errors == []


def play(table, page):
    table.open(1).expect_light("green")
    table.tap("6S>a")
    table.expect_moves(1)
    expect(page.locator("#said-of-cards")).not_to_be_empty()
    table.drag("9C>a")
    table.expect_text(pseudo("That free cell already holds"))
    table.card("6S").focus()
    for key in ("ArrowDown", "Enter", "ArrowRight", "Escape"):
        page.keyboard.press(key)
    command(page, "hint")
    expect(page.locator("[data-hint-card]")).to_be_visible()
    for name in ("undo", "redo", "restart", "undo"):
        command(page, name)
    table.expect_moves(1)
    table.stat("score").click()
    page.locator("[data-open-dialog=menu]").click()
    page.locator("#copy-position").click()
    expect(page.locator("#menu-status")).not_to_be_empty()
    page.keyboard.press("Escape")
    for name, dialog in (("newDeal", "#new-deal"), ("pause", "#pause")):
        command(page, name)
        expect(page.locator(dialog)).to_be_visible()
        page.keyboard.press("Escape")
    page.context.set_offline(True)
    table.tap("9C>b")
    expect(page.locator("#connection")).not_to_be_empty()
    page.context.set_offline(False)
    table.expect_moves(2)


def win_and_review(table, page):
    game = table.open_board(ENDING)
    table.expect_light("green")
    table.tap("KS>a", "KH>b", "QS>c", "KD>d")
    table.expect_win()
    page.goto(f"{table.url}/review/{game.id}/")
    play_back(page)


def learn(table, page):
    lesson = LESSONS[0]
    page.goto(f"{table.url}/learn/1/")
    expect(page.locator("html")).to_have_attribute("data-ready", "")
    table.drag(*wrong_moves(lesson.steps[0], lesson.opening).values())
    command(page, "hint")
    table.drag(right_moves(lesson.steps[0], lesson.opening)[0])
    expect(page.locator("#progress")).to_have_attribute("value", "1")


def solve(table, page):
    page.goto(f"{table.url}/solver/lay-out/")
    for card in ("QH", "KS", "KS", "KH", "KS"):
        page.locator(f"[data-pick={card}]").click()
    expect(page.locator("[data-tally]")).not_to_be_empty()
    page.locator("#lay-out .primary").click()
    play_back(page)


def change_settings(table, page):
    page.goto(f"{table.url}/settings/")
    sound = page.get_by_role("switch", name=pseudo("Sound"))
    sound.click()
    expect(page.get_by_role("status")).to_have_text(pseudo("Saved"))
    page.context.set_offline(True)
    sound.click()
    expect(page.get_by_role("status")).to_contain_text(pseudo("Not saved"))


def command(page, name):
    page.locator(f".controls [data-command={name}]").click()


def play_back(page):
    expect(page.locator("[data-go=next]")).to_be_visible()
    page.wait_for_load_state()
    for way in ("next", "first", "play", "last"):
        page.locator(f"[data-go={way}]").click(force=True)
    expect(page.locator("[data-show=spoken]")).not_to_be_empty()
