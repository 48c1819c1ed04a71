"""Which language a visitor gets."""

import re
from html import unescape

import pytest
from django.conf import settings
from django.utils import translation

from accounts.language import language_of
from accounts.models import Player, User
from games.play import change_preferences, start_game
from tests.support.languages import KING_OF_HEARTS, browser_in, language_of_page
from tests.support.members import member, sign_in

pytestmark = pytest.mark.django_db


def test_every_language_is_tried_here():
    assert list(KING_OF_HEARTS) == [code for code, _ in settings.LANGUAGES]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("FR-ca", "fr"),
        ("ja-JP", "ja"),
        ("en-US,de;q=0.5", "en-gb"),
        ("it,fr;q=0.7,en;q=0.3", "fr"),
        ("it", "en-gb"),
        ("*", "en-gb"),
        ("", "en-gb"),
        ("../../de;q=x", "en-gb"),
    ],
)
def test_the_browser_decides_at_first(accepted, language):
    assert language_of_page(browser_in(accepted).get("/help/")) == language


def test_visitors_served_in_turn_each_get_their_own_language_and_card_names():
    browsers = {language: browser_in(language) for language in KING_OF_HEARTS}
    for language, browser in [*browsers.items(), *reversed(browsers.items())]:
        page = browser.get("/deal/1/")
        assert language_of_page(page) == language
        assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))
        [name] = re.findall(r'data-card="KH" role="\w+" aria-label="([^"]+)"', page.text)
        assert unescape(name) == KING_OF_HEARTS[language]
        others = [each for each in KING_OF_HEARTS.values() if each != name]
        assert [each for each in others if each in page.text] == []
    assert translation.get_language() == "en-gb"


def test_a_pick_beats_the_browser_until_it_is_taken_back():
    browser = browser_in("de")
    browser.post("/settings/", {"language": "ja"})
    assert language_of_page(browser.get("/help/")) == "ja"
    browser.post("/settings/", {"language": "en-gb"})
    assert language_of_page(browser.get("/help/")) == "en-gb"
    browser.post("/settings/", {"language": ""})
    assert language_of_page(browser.get("/help/")) == "de"


def test_a_pick_follows_the_account_to_other_devices_and_leaves_with_it():
    player, phone, desktop = member(), browser_in("de"), browser_in("es")
    phone.post("/settings/", {"language": "fr"})  # as a guest
    for device in (phone, desktop):
        sign_in(device, player.user.email)
        assert language_of_page(device.get("/help/")) == "fr"
    desktop.post("/settings/", {"language": "ja"})
    assert language_of_page(phone.get("/help/")) == "ja"
    phone.post("/accounts/logout/")
    assert language_of_page(phone.get("/help/")) == "de"


def test_a_page_made_before_the_player_is_known_is_in_their_language():
    browser = browser_in("de")
    browser.post("/settings/", {"language": "fr"})
    browser.get("/solver/")
    refusal = browser.post("/solver/", {"board": "x" * settings.DATA_UPLOAD_MAX_MEMORY_SIZE})
    assert (refusal.status_code, language_of_page(refusal)) == (413, "fr")


def test_a_pick_that_is_no_longer_offered_gives_way_to_the_browser():
    player, browser = member(), browser_in("de")
    change_preferences(player, language="tlh")
    sign_in(browser, player.user.email)
    assert language_of_page(browser.get("/help/")) == "de"


def test_the_language_of_play_is_kept_for_writing_to_the_player():
    browser = browser_in("es")
    browser.post("/settings/", {"sound": "on"})
    assert language_of(Player.objects.get()) == "es"
    browser.post("/settings/", {"language": "ja"})
    assert language_of(Player.objects.get()) == "ja"


def test_asking_for_the_language_gives_a_stranger_no_cookie():
    assert not browser_in("de").get("/robots.txt").cookies


def test_the_admin_and_the_export_stay_english():
    player, browser = member(), browser_in("de")
    start_game(player, 1)
    User.objects.update(is_staff=True)
    sign_in(browser, player.user.email)
    assert 'lang="en-gb"' in browser.get("/admin/").text
    exports = []
    for language in ("de", "ja"):
        response = browser.get("/accounts/export/", headers={"Accept-Language": language})
        exports.append(b"".join(response.streaming_content).decode().split('"games"')[1])
    assert exports[0] == exports[1]
