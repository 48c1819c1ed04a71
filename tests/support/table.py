"""Playing at the table in a browser, through the page's public hooks."""

import hashlib
import re
import time

from playwright.sync_api import expect

from accounts.models import Player
from accounts.players import GUEST_COOKIE
from games.engine import Move, Position
from games.play import change_preferences, start_game
from tests.support.playing import make_moves

READ_PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map(
    (pile) => [pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map(
        (card) => card.dataset.card)]))"""


def as_move(move):
    return Move.parse(move) if isinstance(move, str) else move


def pile_of(move):
    return f"home-{str(move.card)[1]}" if move.place == "h" else move.place


class Table:
    def __init__(self, page, site):
        self.page, self.url = page, site.url
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, deal_number):
        self.page.goto(f"{self.url}/deal/{deal_number}/")
        return self

    def open_board(self, position, **preferences):
        game = start_game(self.player(**preferences), position)
        self.page.goto(f"{self.url}/games/{game.id}/")
        return game

    def open_after(self, deal_number, moves):
        """A game whose first moves were made on the server, where they cost far less time."""
        game = make_moves(start_game(self.player(), deal_number), moves)
        self.page.goto(f"{self.url}/games/{game.id}/")
        return self

    def player(self, **preferences):
        """This browser's guest, stored now if need be."""
        self.page.request.get(f"{self.url}/deal/1/")
        (token,) = (c["value"] for c in self.page.context.cookies() if c["name"] == GUEST_COOKIE)
        digest = hashlib.sha256(token.encode()).hexdigest()
        player, _ = Player.objects.get_or_create(guest_token_digest=digest)
        change_preferences(player, **preferences)
        return player

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def pile(self, name):
        return self.page.locator(f'[data-pile="{name}"]')

    def stat(self, name):
        return self.page.locator(f'[data-stat="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *moves):
        for move in map(as_move, moves):
            self.page.mouse.click(*self.centre(self.card(move.card)))
            self.page.mouse.click(*self.centre(self.pile(pile_of(move))))

    def drag(self, *moves):
        for move in map(as_move, moves):
            self.page.mouse.move(*self.centre(self.card(move.card)))
            self.page.mouse.down()
            self.page.mouse.move(*self.centre(self.pile(pile_of(move))), steps=2)
            self.page.mouse.up()

    def taps(self, fingers, *spots, seconds_down=0.05):
        """Quick taps, which carry their own times so that a busy machine cannot slow them."""
        now = time.time()
        for x, y in spots:
            for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
                touch = {"type": kind, "touchPoints": points, "timestamp": now}
                fingers.send("Input.dispatchTouchEvent", touch)
                now += seconds_down

    def position(self):
        piles = self.page.evaluate(READ_PILES)
        cells = " ".join(piles[cell][0] if piles[cell] else "-" for cell in "abcd")
        return Position.parse(" | ".join([cells, *(" ".join(piles[c]) or "-" for c in "12345678")]))

    def hinted_move(self):
        hint = self.page.locator("[data-hint-card]")
        return as_move(
            f"{hint.get_attribute('data-hint-card')}>{hint.get_attribute('data-hint-to')}"
        )

    def expect_light(self, state):
        """Also waits for the page's scripts, since a verdict can come before them."""
        light = self.page.locator("[data-light]")
        expect(light).to_have_attribute("data-light", state)
        self.page.wait_for_load_state("domcontentloaded")
        return light

    def expect_moves(self, count):
        """Also waits until the moves are saved."""
        expect(self.stat("moves")).to_have_text(str(count))
        self.expect_unsent(0)

    def expect_unsent(self, count):
        expect(self.page.locator("#table")).to_have_attribute("data-unsent", str(count))

    def seconds(self):
        minutes, seconds = self.stat("time").inner_text().split(":")
        return 60 * int(minutes) + int(seconds)

    def expect_text(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def expect_win(self):
        summary = self.page.locator("[data-won]")
        expect(summary).to_be_visible()
        return summary
