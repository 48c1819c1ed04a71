"""Whole games from two tabs, over a network that cuts, repeats and delays at random."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
import requests
from playwright.sync_api import Error

from games.engine import Move, deal, legal_moves, play
from games.models import Game, Progress
from games.play import open_choice
from tests.support.positions import random_move
from tests.support.processes import wait_until
from tests.support.winning import winning_line

FAULTS = {"none": 5, "cut": 2, "reply lost": 2, "repeated": 1, "delayed": 1, "overtaken": 1}
# Each is won in under 25 moves. Most deals take twice that, which shows no more.
SHORT_DEALS = 23729, 31364

WATCH_NOTICES = """() => {
  const notice = document.getElementById("notice");
  new MutationObserver(() => notice.textContent.includes("moved on") && tell())
    .observe(notice, { childList: true });
}"""

# A board can come round again, so it alone does not show that a tab has caught up.
ACTIONS_KNOWN = """async () => (await import("/static/js/table/seat.js")).seat.game.version"""


class BadNetwork:
    """Stands between some browsers and the server. `pass_time` lets what it holds arrive."""

    def __init__(self, seed, *contexts):
        self.chance = random.Random(seed)
        self.held, self.met, self.is_mended = [], Counter(), False
        self.sent = {context: {} for context in contexts}
        for context in contexts:
            context.route("**/games/**", lambda route, _, ours=context: self._carry(ours, route))

    def pass_time(self):
        self.chance.shuffle(self.held)
        while self.held and (self.is_mended or self.chance.random() < 0.4):
            with suppress(Error):  # The page has given up on it.
                self.held.pop()()

    def mend(self, is_at_rest):
        self.is_mended = True
        self.wait_for(is_at_rest, "the last moves")
        for context in self.sent:
            context.unroute_all(behavior="ignoreErrors")

    def wait_for(self, condition, what):
        wait_until(lambda: self.pass_time() or condition(), what)

    def _carry(self, context, route):
        request = route.request
        if request.is_navigation_request():
            # A tap meant for the table can land on the question that has just replaced it.
            return route.fulfill(status=204) if request.method == "POST" else route.continue_()
        if request.url.endswith("/upload/"):
            for action in json.loads(request.post_data_json["actions"]):
                self.sent[context][action["request_id"]] = action
        headers, body = request.all_headers(), request.post_data

        def arrive():
            reply = requests.request(request.method, request.url, headers=headers, data=body)
            assert reply.status_code < 500

        [fault] = (
            ["none"] if self.is_mended else self.chance.choices(*zip(*FAULTS.items(), strict=True))
        )
        self.met[fault] += 1
        if fault == "reply lost":
            arrive()
        if fault in ("repeated", "overtaken"):
            self.held.append(arrive)
        if fault == "delayed":
            return self.held.append(route.continue_)
        return route.continue_() if fault in ("none", "repeated") else route.abort()


def script(chance, number):
    """A win with detours: each action, its move, and the position after it."""
    position = deal(number)
    for move in winning_line(number):
        stray = random_move(chance, position, list(legal_moves(position)))
        strayed = play(position, stray, auto_play=True).position
        if chance.random() < 0.2 and not strayed.is_won:
            yield "move", stray, strayed
            yield "undo", None, position
        before, position = position, play(position, move, auto_play=True).position
        yield "move", move, position
        if chance.random() < 0.15 and not position.is_won:
            yield "undo", None, before
            yield "redo", None, position


def perform(table, action, move):
    if move:
        table.tap(move)
    else:
        table.button(action.title()).click()


def is_at_the_table(table):
    return "/choose/" not in table.page.url


def position_at(table):
    """None once the page has left for the question, whose two boards may be half loaded."""
    try:
        position = table.position()
    except ValueError:
        if is_at_the_table(table):
            raise
        return None
    return position if is_at_the_table(table) else None


def is_at_rest(table):
    with suppress(Error):
        return table.page.evaluate("!(document.getElementById('table')?.dataset.unsent > 0)")
    return False


@pytest.mark.parametrize("seed", range(2))
def test_the_server_ends_with_every_action_once_and_in_order(new_table, seed):
    chance, number = random.Random(seed), SHORT_DEALS[seed]
    first = new_table().open(number)
    tabs = [first, new_table(beside=first).open(number)]
    network = BadNetwork(seed, first.page.context)
    position, made = deal(number), []

    for action, move, after in script(chance, number):
        tab = chance.choice(tabs)
        if chance.random() < 0.08:
            tab.page.reload()
        network.wait_for(lambda t=tab: t.page.evaluate(ACTIONS_KNOWN) == len(made), "the tab")
        assert tab.position() == position
        perform(tab, action, move)
        made.append((action, move))
        position = after
    network.mend(lambda: all(map(is_at_rest, tabs)))

    game = Game.objects.get()
    events = game.events.all()
    assert [(e.kind, Move.parse(e.move) if e.kind == "move" else None) for e in events] == made
    assert {action for action, _ in made} == {"move", "undo", "redo"}
    assert game.is_won
    assert game.unranked in ("", Game.Unranked.BEGUN_OFFLINE)
    assert (Progress.objects.get().played, Progress.objects.get().won) == (1, 1)
    assert set(network.met) == set(FAULTS)
    for tab in tabs:
        tab.expect_win()


@pytest.mark.parametrize("seed", range(2))
def test_tabs_that_share_no_storage_lose_no_move_without_a_word(new_table, seed):
    chance = random.Random(seed)
    tabs = [new_table().open(4), new_table()]
    tabs[0].tap("8S>7")
    tabs[0].expect_moves(1)
    tabs[1].page.context.add_cookies(tabs[0].page.context.cookies())
    tabs[1].open(4)
    told = set()
    for tab in tabs:
        tab.page.expose_function("tell", lambda tab=tab: told.add(tab))
        tab.page.evaluate(WATCH_NOTICES)
    network = BadNetwork(seed, *(tab.page.context for tab in tabs))

    for _ in range(25):
        network.pass_time()
        tab = chance.choice(tabs)
        tab.page.set_default_timeout(1000)
        # The page may leave for the question at any moment, and take its piles and cards along.
        with suppress(Error, KeyError, TypeError):
            if (position := position_at(tab)) and (moves := list(legal_moves(position))):
                tab.tap(random_move(chance, position, moves))
    network.mend(lambda: all(map(is_at_rest, tabs)))

    logs = [list(game.events.values_list("request_id", flat=True)) for game in Game.objects.all()]
    for tab in tabs:
        sent = list(network.sent[tab.page.context])
        for log in logs:
            assert [each for each in log if each in sent] == [each for each in sent if each in log]
        assert tab in told or set(sent) <= {each for log in logs for each in log}
    assert len(logs) == 1 or open_choice(Game.objects.first().player)
    assert Progress.objects.get().abandoned == 0
