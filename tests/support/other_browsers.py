"""Firefox and WebKit, through Selenium: Playwright drives only builds of its own."""

import hashlib
import os
import re
from contextlib import contextmanager

import requests
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By

from accounts.models import Player
from accounts.players import GUEST_COOKIE
from games.play import start_game
from tests.support import script_errors
from tests.support.playing import make_moves
from tests.support.processes import Process, wait_until
from tests.support.programs import require
from tests.support.table import pile_of

# Or Selenium would download drivers and send statistics.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

_CENTRE = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [Math.round(x + width / 2), Math.round(y + height / 2)]"""
# The cards' entrance, a move or a dialog's opening. The light pulses for ever.
_IS_STILL = """return document.getAnimations().every(
  (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity)"""


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("Firefox")
    options.add_argument("-headless")
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)  # spares that go unused
    service = webdriver.FirefoxService(require("geckodriver"), log_output=str(folder / "log"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder):
    """WebKitGTK's MiniBrowser. It cannot run headless, so it gets a screen that nobody sees."""
    program = require("WebKit")
    command = [require("Xvfb"), "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1600x1200x24"]
    with Process(command, folder / "screen.log") as screen:
        number = wait_until(
            lambda: screen.check_alive() or re.search(r"^(\d+)\n", screen.output(), re.MULTILINE),
            "the screen",
        )[1]
        environment = os.environ | {"DISPLAY": f":{number}", "GDK_BACKEND": "x11"}
        # With no graphics card, compositing goes through Mesa's software renderer, which in Debian
        # 12 now and then crashes the page. Poisoning freed memory makes that frequent:
        # Malloc=1 MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        service = webdriver.WebKitGTKService(
            program, log_output=str(folder / "log"), env=environment
        )
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


class SeleniumTable:
    """Plays through the page's public hooks, as `Table` does in Chromium."""

    def __init__(self, driver, site):
        self.driver, self.url = driver, site.url

    def open_after(self, deal_number, moves):
        token = requests.get(f"{self.url}/deal/1/", timeout=60).cookies[GUEST_COOKIE]
        self.driver.get(f"{self.url}/healthz")  # Cookies can be set only on a page of their site.
        for name, value in (GUEST_COOKIE, token), (script_errors.COOKIE, "yes"):
            self.driver.add_cookie({"name": name, "value": value})
        digest = hashlib.sha256(token.encode()).hexdigest()
        player, _ = Player.objects.get_or_create(guest_token_digest=digest)
        game = make_moves(start_game(player, deal_number), moves)
        self.go(f"/games/{game.id}/")

    def go(self, path):
        self.driver.get(self.url + path)
        self.find("html[data-ready]")

    def reload(self):
        self.driver.refresh()
        self.find("html[data-ready]")

    def errors(self):
        return self.driver.execute_script(script_errors.READ_ERRORS)

    def wait_for(self, condition, what):
        """Gives up as soon as a script has failed, since that is the likelier cause."""

        def is_met():
            try:
                assert self.errors() == []
                return condition()
            except StaleElementReferenceException:  # The page has just redrawn it.
                return None

        return wait_until(is_met, what, pause=0.2)

    def shown(self, selector):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return [each for each in found if each.is_displayed()]

    def find(self, selector):
        return self.wait_for(lambda: self.shown(selector), selector)[0]

    def press(self, name, within="body"):
        """The button whose text or label begins with this."""
        named = f'starts-with(normalize-space(), "{name}") or starts-with(@aria-label, "{name}")'
        buttons = self.find(within).find_elements(By.XPATH, f".//button[{named}]")
        [button] = (each for each in buttons if each.is_displayed())
        self._wait_until_still()
        button.click()

    def drag(self, move):
        start, end = self._ends_of(move)
        halfway = [(one + other) // 2 for one, other in zip(start, end, strict=True)]
        with self._mouse() as mouse:
            mouse.move_to_location(*start).pointer_down()
            mouse.move_to_location(*halfway).move_to_location(*end).pointer_up()

    def tap(self, move):
        with self._mouse() as mouse:
            for spot in self._ends_of(move):
                mouse.move_to_location(*spot).click()

    def expect_moves(self, count):
        """Also waits until the moves are saved."""
        self.wait_for(lambda: self.find('[data-stat="moves"]').text == str(count), f"move {count}")
        self.find('#table[data-unsent="0"]')

    def _ends_of(self, move):
        self._wait_until_still()
        hooks = f'[data-card="{move.card}"]', f'[data-pile="{pile_of(move)}"]'
        return [self.driver.execute_script(_CENTRE, self.find(hook)) for hook in hooks]

    def _wait_until_still(self):
        self.wait_for(lambda: self.driver.execute_script(_IS_STILL), "the motion to end")

    @contextmanager
    def _mouse(self):
        actions = webdriver.ActionChains(self.driver, duration=0).w3c_actions
        yield actions.pointer_action
        actions.perform()
