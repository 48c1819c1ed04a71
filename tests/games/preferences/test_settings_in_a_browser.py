import re

from playwright.sync_api import expect

from accounts.models import Player
from games.models import Progress

COLOURS = """() => {
  const styleOf = (selector) => getComputedStyle(document.querySelector(selector));
  return [
    ...["body", ".sample .card-face"].map((selector) => styleOf(selector).backgroundColor),
    ...[..."SHCD"].map((suit) => styleOf(`.sample .suit-${suit}`).color),
  ];
}"""


def luminance(colour):
    red, green, blue = (((int(c) / 255 + 0.055) / 1.055) ** 2.4 for c in re.findall(r"\d+", colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_a_change_shows_at_once_and_follows_to_the_next_page(site, page):
    page.goto(site.url + "/settings/")
    held = []
    page.route("**/settings/", lambda route: held.append(route), times=1)
    page.get_by_role("switch", name="Four-colour suits").check()
    expect(page.locator(".sample .suit-C")).to_have_css("color", "rgb(13, 85, 184)")

    page.get_by_role("contentinfo").get_by_role("link", name="Guide").click()
    assert page.url.endswith("/settings/"), "it left before the change was saved"
    held[0].continue_()
    page.wait_for_url("**/guide/")
    expect(page.locator("html")).to_have_class(re.compile("four-colour"))


def test_a_change_that_cannot_be_saved_is_put_back(site, page, context):
    page.goto(site.url + "/settings/")
    sound = page.get_by_role("switch", name="Sound")
    sound.check()
    expect(page.get_by_role("status")).to_have_text("Saved")

    context.set_offline(True)
    sound.click()
    expect(page.get_by_role("status")).to_contain_text("Not saved: there is no connection")
    expect(sound).to_be_checked()
    assert Player.objects.get().preferences.sound


def test_an_earned_table_can_be_chosen(site, page):
    page.goto(site.url + "/settings/")
    page.get_by_role("switch", name="Sound").check()
    expect(page.get_by_role("status")).to_have_text("Saved")
    Progress.objects.update_or_create(player=Player.objects.get(), defaults={"stars": 10})
    page.reload()

    expect(page.get_by_role("radio", name="Plum")).to_be_disabled()
    page.get_by_role("radio", name="Emerald").check()
    expect(page.get_by_role("status")).to_have_text("Saved")
    expect(page.locator(".sample")).to_have_css("background-color", "rgb(13, 84, 54)")
    assert Player.objects.get().preferences.table == "emerald"


def test_an_appearance_shows_at_once_and_overrides_the_device(site, page):
    page.goto(site.url + "/settings/")
    page.get_by_role("switch", name="Four-colour suits").check()
    for choice, device, is_dark in [
        ("Dark", "light", True),
        ("Light", "dark", False),
        ("Like my device", "dark", True),
        ("Like my device", "light", False),
    ]:
        page.emulate_media(color_scheme=device)
        page.get_by_role("radio", name=choice).check()
        background, paper, *inks = map(luminance, page.evaluate(COLOURS))

        expect(page.locator("html")).to_have_css("color-scheme", "dark" if is_dark else "light")
        assert (background < 0.1) == is_dark
        assert (paper < 0.7) == is_dark
        # axe does not judge the cards, which are drawn. Orange is held to the rule for graphics.
        *others, orange = ((paper + 0.05) / (ink + 0.05) for ink in inks)
        assert min(others) >= 4.5
        assert orange >= 3


def test_a_change_made_before_the_script_came_is_saved(site, page):
    held = []
    page.route("**/preferences/settings*.js", lambda route: held.append(route))
    with page.expect_request("**/preferences/settings*.js"):
        page.goto(site.url + "/settings/", wait_until="commit")
    expect(page.locator("#settings")).to_have_css("opacity", "0.45")
    page.get_by_role("radio", name="Dark").press("Space")

    held.pop().continue_()

    expect(page.get_by_role("status")).to_have_text("Saved")
    assert Player.objects.get().preferences.chosen() == {"appearance": "dark"}


def test_picking_a_language_shows_the_page_in_it_with_its_court_letters(site, page):
    page.goto(site.url + "/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Language").click()
    page.wait_for_load_state()
    expect(page.locator("[name=english_courts]")).to_have_count(0)
    english_queen = page.locator("#rank-Q").inner_html()

    page.get_by_role("radio", name="Deutsch").check()
    expect(page.get_by_role("heading", level=1)).to_have_text("Einstellungen")
    expect(page.get_by_role("radio", name="Deutsch")).to_be_focused()
    expect(page.get_by_role("status")).to_have_text("Gespeichert")
    assert page.locator("#rank-Q").inner_html() != english_queen

    page.locator("[name=english_courts]").click()
    expect(page.locator("html[data-ready]")).to_have_class(re.compile("english-courts"))
    assert page.locator("#rank-Q").inner_html() == english_queen


def test_a_language_picked_while_the_page_is_drawn_in_another_is_shown_and_stored(site, page):
    page.goto(site.url + "/settings/")
    expect(page.locator("html[data-ready]")).to_be_attached()
    french = page.get_by_role("radio", name="Français")
    french.scroll_into_view_if_needed()
    box, reloads = french.bounding_box(), []

    def pick_french_meanwhile(route):
        if not route.request.is_navigation_request() or reloads:
            return route.continue_()
        reloads.append(route.fetch())
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        return route.fulfill(response=reloads[0])

    page.route("**/settings/", pick_french_meanwhile)
    page.get_by_role("radio", name="Deutsch").dispatch_event("click")

    expect(page.locator("html[data-ready]")).to_have_attribute("lang", "fr")
    expect(french).to_be_checked()
    assert 'lang="de"' in reloads[0].text()[:100]
    assert Player.objects.get().stored_preferences["language"] == "fr"
