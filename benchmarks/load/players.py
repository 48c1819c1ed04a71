"""One stage of load, on Locust. It has a process of its own, because gevent patches everything.

Reads the stage as JSON on standard input, and writes what it measured to standard output.
"""

import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any
from uuid import uuid4

import gevent
from gevent.event import Event
from locust import FastHttpUser, task
from locust.env import Environment
from locust.exception import StopUser

from tests.support.production import proxy_headers
from tests.support.web_player import VERDICTS, Reply, WebPlayer

SECONDS_BETWEEN_MOVES = 3.0
# One player in this many starts close to the end, so that a short run sees wins and new games.
LATE_STARTERS = 25
LANGUAGES = ("en-GB,en;q=0.9", "de-DE,de;q=0.9", "es-MX,es;q=0.9", "fr-FR,fr;q=0.9", "ja")
ARRIVAL_SECONDS = 15
MOST_SECONDS_TO_SIT_DOWN = 60
BURST_SECONDS = 5  # in which all the daily's players win, a third of the way into the stage
LEAGUE_SECONDS = 10
POLL_SECONDS = 1  # a race's opponents, and a summary's score
POLLS = ("light", "rivals", "score")

stage: dict[str, Any] = json.load(sys.stdin)
scripts = cycle(stage["scripts"])
parts = dict(enumerate(stage.get("parts", [])))  # see company.py
seats = iter(range(stage["players"]))
seated: list[WebPlayer] = []
all_seated, burst, load_falls = Event(), Event(), Event()


@dataclass
class Record:
    milliseconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    # For each move: when it was sent, and the milliseconds until its answer and its verdict.
    turns: list[tuple[float, float, float]] = field(default_factory=list)
    greens: list[bool] = field(default_factory=list)  # whether each got its count
    requests: int = 0
    turned_away: int = 0


record = Record()
errors: list[str] = []


class Player(FastHttpUser):
    host = f"http://127.0.0.1:{stage['port']}"

    def on_start(self) -> None:
        self.seat = next(seats)
        self.chance, part = random.Random(self.seat), parts.get(self.seat, {})
        address = f"2001:db8:{stage['players']:x}:{self.seat:x}::1"
        language = {"Accept-Language": LANGUAGES[self.seat % len(LANGUAGES)]}
        self.table = WebPlayer(self._send, proxy_headers(address) | language)
        self.table.cookies = part.get("cookies", {})
        self.commands: Iterator[str] = iter(self._sit_down(part))
        seated.append(self.table)
        all_seated.wait()
        gevent.sleep(self.chance.uniform(0, ARRIVAL_SECONDS))
        if part.get("league"):
            gevent.spawn(self._repeat, part["league"], "league", LEAGUE_SECONDS)
        if part.get("races"):
            gevent.spawn(self._repeat, f"{part['table']}rivals/", "rivals", POLL_SECONDS)
        if part.get("wins_the_daily"):
            self._win_the_daily()
        self.next_move = time.monotonic() + SECONDS_BETWEEN_MOVES
        self._wait_for_verdict(time.monotonic())

    @task
    def take_a_turn(self) -> None:
        gevent.sleep(max(0.0, self.next_move - time.monotonic()))
        if load_falls.is_set() and self.seat >= stage["staying"]:
            raise StopUser
        began = time.monotonic()
        self.next_move += SECONDS_BETWEEN_MOVES
        command = next(self.commands, None)
        if command is None:
            self.commands = iter(self._deal())
            self._wait_for_verdict(began)
            return
        self._command(command)
        answered = (time.monotonic() - began) * 1000
        waited = self._wait_for_verdict(began)
        record.milliseconds["verdict"].append(waited)
        record.turns.append((began, answered, waited))
        if self.table.light == "green":
            record.greens.append(self.table.last.data("counting") is None)

    def _sit_down(self, part: dict[str, Any]) -> list[str]:
        if part.get("table"):
            self.table.open(part["table"])
            return list(part["commands"])
        commands = self._deal()
        if self.seat % LATE_STARTERS == 0:
            for _ in range(len(commands) - self.chance.randint(3, 10)):
                self._command(commands.pop(0))
        return commands

    def _deal(self) -> list[str]:
        number, commands = next(scripts)
        self.table.open(f"/deal/{number}/")
        return list(commands)

    def _command(self, command: str) -> Reply:
        if command == "undo":
            return self.table.try_command("undo", uuid4().hex)
        return self.table.try_command("move", uuid4().hex, move=command)

    def _win_the_daily(self) -> None:
        """With what its summary asks for, and then a look at the board."""
        burst.wait()
        gevent.sleep(self.chance.uniform(0, BURST_SECONDS))
        began = time.monotonic()
        assert self._command(next(self.commands)).is_a_win
        record.milliseconds["daily win"].append((time.monotonic() - began) * 1000)
        for name in ("rank", "company"):
            self.table.get(f"/leaderboards/{name}/{self.table.game_id}/", name)
        for _ in range(BURST_SECONDS):
            gevent.sleep(POLL_SECONDS)
            if self.table.get(f"{self.table.url}score/", "score").status == 200:
                break
        self.table.get("/leaderboards/", "daily board")

    def _repeat(self, path: str, name: str, seconds: float) -> None:
        while self.table.get(path, name).status in (200, 429):
            gevent.sleep(seconds)

    def _wait_for_verdict(self, began: float) -> float:
        """The milliseconds that it took. Like a browser, it polls on after that, for the count."""
        waited = None
        for light in self.table.watch(self.next_move - time.monotonic()):
            if waited is None and light in VERDICTS:
                waited = time.monotonic() - began
        # A verdict that had not come by the next move counts as taking all that time.
        return 1000 * (waited or max(time.monotonic() - began, SECONDS_BETWEEN_MOVES))

    def _send(self, name: str, method: str, path: str, body: str, headers: dict[str, str]) -> Reply:
        self.client.cookiejar.clear()  # the WebPlayer keeps them
        began = time.monotonic()
        answer = self.client.request(method, path, name=name, data=body, headers=headers)
        status, took = answer.status_code, (time.monotonic() - began) * 1000
        record.milliseconds["move" if name == "undo" else name].append(took)
        record.requests += 1
        if status == 429 and name in POLLS:
            record.turned_away += 1
        elif not 200 <= status < 300:
            errors.append(f"{name}: {status}")
        if status != 200:
            return Reply(status)
        return Reply(200, answer.text, answer.headers.getlist("Set-Cookie"))


def main() -> None:
    global record
    runner = Environment(user_classes=[Player]).create_local_runner()
    runner.start(stage["players"], spawn_rate=100)
    with gevent.Timeout(MOST_SECONDS_TO_SIT_DOWN):
        while len(seated) < stage["players"] and not errors:
            gevent.sleep(0.1)
    all_seated.set()
    gevent.sleep(ARRIVAL_SECONDS + 2 * SECONDS_BETWEEN_MOVES)  # until all have made a move
    record = Record()
    print("measuring", flush=True)
    gevent.spawn_later(stage["seconds"] / 3, burst.set)
    gevent.sleep(stage["seconds"])
    report, record = vars(record), Record()
    if "staying" in stage:
        fell_at = time.monotonic()
        load_falls.set()
        gevent.sleep(stage["seconds_after"])
        report["afterwards"] = [(at - fell_at, *times) for at, *times in record.turns]
    report["acknowledged"] = [each for table in seated for each in table.acknowledged]
    report["errors"] = errors + [str(failure["msg"]) for failure in runner.exceptions.values()]
    print(json.dumps(report), flush=True)
    runner.quit()


if __name__ == "__main__":
    main()
