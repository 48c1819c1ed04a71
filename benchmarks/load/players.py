"""One stage of load, on Locust. It has a process of its own, because gevent patches everything.

Reads the stage as JSON on standard input, and writes what it measured to standard output.
"""

import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from typing import Any
from uuid import uuid4

import gevent
from gevent.event import Event
from locust import FastHttpUser, task
from locust.env import Environment

from tests.support.production import proxy_headers
from tests.support.web_player import VERDICTS, Reply, WebPlayer

SECONDS_BETWEEN_MOVES = 3.0
STILL_HERE_SECONDS = 10.0  # as in static/js/table/clock.js
# One player in this many starts close to the end, so that a short run sees wins and new games.
LATE_STARTERS = 25
ARRIVAL_SECONDS = 15
MOST_SECONDS_TO_SIT_DOWN = 60

stage: dict[str, Any] = json.load(sys.stdin)
scripts = cycle(stage["scripts"])
milliseconds: dict[str, list[float]] = defaultdict(list)
errors: list[str] = []
seats = iter(range(stage["players"]))
seated: list[int] = []
all_seated = Event()


class Player(FastHttpUser):
    host = f"http://127.0.0.1:{stage['port']}"

    def on_start(self) -> None:
        seat = next(seats)
        chance = random.Random(seat)
        address = f"2001:db8:{stage['players']:x}:{seat:x}::1"
        self.table = WebPlayer(self._send, proxy_headers(address))
        commands = self._deal()
        if seat % LATE_STARTERS == 0:
            for _ in range(len(commands) - chance.randint(3, 10)):
                self._command(commands.pop(0))
        self.commands: Iterator[str] = iter(commands)
        seated.append(seat)
        all_seated.wait()
        gevent.sleep(chance.uniform(0, ARRIVAL_SECONDS))
        self.next_move = time.monotonic() + SECONDS_BETWEEN_MOVES
        self.last_heard = self.next_move - chance.uniform(0, STILL_HERE_SECONDS)
        self._watch_the_light(time.monotonic(), "opening verdict")

    @task
    def take_a_turn(self) -> None:
        gevent.sleep(max(0.0, self.next_move - time.monotonic()))
        began = time.monotonic()
        self.next_move += SECONDS_BETWEEN_MOVES
        command = next(self.commands, None)
        if command is None:
            self.commands = iter(self._deal())
            self._watch_the_light(began, "opening verdict")
            return
        reply = self._command(command)
        if reply.is_a_win:
            milliseconds["winning move"].append((time.monotonic() - began) * 1000)
        self._watch_the_light(began, "verdict")
        still_here_at = self.last_heard + STILL_HERE_SECONDS
        if still_here_at < self.next_move:
            gevent.sleep(max(0.0, still_here_at - time.monotonic()))
            self.last_heard = still_here_at
            self.table.post(f"{self.table.url}report/", "clock", signal="here")

    def _deal(self) -> list[str]:
        number, commands = next(scripts)
        self.table.open(f"/deal/{number}/")
        return list(commands)

    def _command(self, command: str) -> Reply:
        if command == "undo":
            return self.table.try_command("undo", uuid4().hex)
        return self.table.try_command("move", uuid4().hex, move=command)

    def _watch_the_light(self, began: float, name: str) -> None:
        """Like a browser, it polls on after the verdict, for the shorter line."""
        waited = None
        searched = self.table.light not in VERDICTS
        for light in self.table.watch(self.next_move - time.monotonic()):
            if waited is None and light in VERDICTS:
                waited = time.monotonic() - began
        # A verdict that had not come by the next move counts as taking all that time.
        waited = waited or max(time.monotonic() - began, SECONDS_BETWEEN_MOVES)
        milliseconds[name].append(waited * 1000)
        if searched and name == "verdict":
            milliseconds["searched verdict"].append(waited * 1000)

    def _send(self, name: str, method: str, path: str, body: str, headers: dict[str, str]) -> Reply:
        self.client.cookiejar.clear()  # the WebPlayer keeps them
        began = time.monotonic()
        answer = self.client.request(method, path, name=name, data=body, headers=headers)
        milliseconds["move" if name == "undo" else name].append((time.monotonic() - began) * 1000)
        if answer.status_code != 200:
            errors.append(f"{name}: {answer.status_code}")
            return Reply(answer.status_code)
        return Reply(200, answer.text, answer.headers.getlist("Set-Cookie"))


def main() -> None:
    runner = Environment(user_classes=[Player]).create_local_runner()
    runner.start(stage["players"], spawn_rate=100)
    with gevent.Timeout(MOST_SECONDS_TO_SIT_DOWN):
        while len(seated) < stage["players"] and not errors:
            gevent.sleep(0.1)
    all_seated.set()
    gevent.sleep(ARRIVAL_SECONDS + 2 * SECONDS_BETWEEN_MOVES)  # until all have made a move
    milliseconds.clear()
    print("measuring", flush=True)
    gevent.sleep(stage["seconds"])
    errors.extend(str(failure["msg"]) for failure in runner.exceptions.values())
    print(json.dumps({"milliseconds": milliseconds, "errors": errors}), flush=True)
    runner.quit()


if __name__ == "__main__":
    main()
