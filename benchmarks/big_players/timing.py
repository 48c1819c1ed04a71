"""The requests that are timed. Moves go to the first release's routes, which every version has."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from statistics import median, quantiles
from threading import Event
from typing import Any
from uuid import uuid4

import requests

from tests.support.positions import DEAL_4_WIN
from tests.support.processes import wait_until

PASSWORD = "a long and unusual password"
SECONDS_BETWEEN_MOVES = 0.05
SECONDS_BETWEEN_WINS = 1
REPEATS = 5


class Browser:
    def __init__(self, url: str, seat: dict[str, Any] | None = None) -> None:
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False
        self.game, self.version = (seat["game"], seat["version"]) if seat else (uuid4(), 0)
        if seat:
            self.session.cookies["sessionid"] = seat["session"]
        self.get("/help/")

    def get(self, path: str) -> requests.Response:
        return self._ask("GET", path, {})

    def post(self, path: str, **fields: object) -> requests.Response:
        return self._ask("POST", path, fields)

    def command(self, action: str, **fields: object) -> requests.Response:
        fields |= {"request_id": uuid4().hex, "version": self.version}
        self.version += 1
        return self.post(f"/games/{self.game}/{action}/", **fields)

    def sign_in(self) -> requests.Response:
        reply = self.post("/accounts/login/", login="big@example.com", password=PASSWORD)
        assert reply.is_redirect, reply.text
        return reply

    def _ask(self, method: str, path: str, fields: dict[str, object]) -> requests.Response:
        cookies = self.session.cookies.get_dict()
        headers = {"X-CSRFToken": cookies.get("csrftoken"), "X-Player": cookies.get("player")}
        reply = self.session.request(
            method,
            self.url + path,
            data=fields,
            headers=headers | {"X-Stretches": "true"},
            allow_redirects=False,
        )
        reply.raise_for_status()
        return reply


def milliseconds(request: Callable[[], object]) -> float:
    began = time.perf_counter()
    request()
    return 1000 * (time.perf_counter() - began)


def sign_in(url: str) -> dict[str, str]:
    alone, with_a_guest = [], []
    for _ in range(REPEATS):
        alone.append(milliseconds(Browser(url).sign_in))
        guest = Browser(url)
        guest.command("move", deal=4, move="6H>a")
        time.sleep(0.5)  # for its light
        with_a_guest.append(milliseconds(guest.sign_in))
    return {
        "Signing in, with no guest": f"{median(alone):,.0f} ms",
        "Signing in, with a one-move guest": f"{median(with_a_guest):,.0f} ms",
    }


def delete(
    url: str, mover: dict[str, Any], winners: list[dict[str, Any]], is_erased: Callable[[], bool]
) -> dict[str, str]:
    leaver, other, done = Browser(url), Browser(url, mover), Event()
    leaver.sign_in()
    moves = (partial(other.command, "move", move=f"6H>{cell}") for cell in cycle("ba"))
    last_move = str(DEAL_4_WIN[-1])
    wins = [partial(Browser(url, each).command, "move", move=last_move) for each in winners]

    def keep_making(requests: Iterable[Callable[[], object]], pause: float) -> list[float]:
        times = []
        for request in requests:
            times.append(milliseconds(request))
            if done.wait(pause):
                break
        return times

    with ThreadPoolExecutor() as threads:
        # The same players first play for a while with no deletion, and so warm the server up.
        moving = threads.submit(keep_making, moves, SECONDS_BETWEEN_MOVES)
        try:
            calm_wins = keep_making(wins[:5], SECONDS_BETWEEN_WINS)[1:]
        finally:
            done.set()
        calm_moves = moving.result()[10:]
        done.clear()
        moving = threads.submit(keep_making, moves, SECONDS_BETWEEN_MOVES)
        winning = threads.submit(keep_making, wins[5:], SECONDS_BETWEEN_WINS)
        try:
            began = time.perf_counter()
            assert leaver.post("/accounts/delete/", understood="on").headers["Location"] == "/"
            answered = 1000 * (time.perf_counter() - began)
            wait_until(is_erased, "the erasing", 120, pause=0.5)
            erased = time.perf_counter() - began
        finally:
            done.set()
    times = moving.result()
    usual = quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]
    return {
        "Deleting: the answer": f"{answered:,.0f} ms",
        "Deleting: the last row gone": f"{erased:.1f} s",
        "Another's slowest move, before": f"{max(calm_moves):,.0f} ms",
        "Another's slowest move, meanwhile": f"{max(times):,.0f} ms",
        "95 in 100 of those moves": f"{usual:,.0f} ms, of {len(times)}",
        "Others' slowest win, before": f"{max(calm_wins):,.0f} ms",
        "Others' slowest win, meanwhile": f"{max(winning.result()):,.0f} ms",
    }


def long_game(url: str, seat: dict[str, Any], *, is_release: bool) -> dict[str, str]:
    browser = Browser(url, seat)
    page = f"/games/{browser.game}/"

    def cost(path: str) -> str:
        taken = median(milliseconds(partial(browser.get, path)) for _ in range(REPEATS))
        return f"{len(browser.get(path).content) / 1000:,.0f} KB, {taken:.0f} ms"

    figures = {
        "The long game's page": cost(page),
        "Its snapshot": cost(page + ("table/" if is_release else "snapshot/")),
    }
    if not is_release:  # which has no provisions, and cannot take a restart back
        figures["Provisions"] = cost("/games/provisions/")
        browser.command("restart")
        figures["The page after Restart"] = cost(page)
    return figures
