"""A player who speaks to a server as the table's JavaScript does, without a browser."""

import html
import json
import re
import time
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

import urllib3

from games.engine import Position

# As in static/js/table/light.js.
FIRST_COUNT_POLL_SECONDS = 0.2
FIRST_POLL_SECONDS = 0.03
BUSY_POLL_SECONDS = 1.0
SLOWEST_POLL_SECONDS = 3.0
FIRST_IDLE_POLL_SECONDS = 0.4  # once the verdict and its count are there
VERDICTS = ("green", "red", "amber")


class Reply(NamedTuple):
    status: int  # 0 if there was no answer
    text: str = ""
    set_cookies: tuple = ()
    location: str | None = None

    @classmethod
    def of(cls, answer):
        """From urllib3's response."""
        text, headers = answer.data.decode(errors="replace"), answer.headers
        return cls(answer.status, text, headers.getlist("Set-Cookie"), headers.get("Location"))

    def data(self, name):
        """The value of the first data-NAME attribute, or None."""
        found = re.search(rf'\sdata-{name}(?:="([^"]*)")?[\s>]', self.text)
        return html.unescape(found[1] or "") if found else None

    @property
    def answer(self):
        """The JSON that this is, or that a table's page holds."""
        seat = re.search(r'<script id="seat".*?>(.*?)</script>', self.text)
        return json.loads(seat[1] if seat else self.text)

    @property
    def is_a_win(self):
        return self.status == 200 and self.answer["game"]["status"] == "won"

    @property
    def is_passing_trouble(self):
        return self.status in (0, 429) or self.status >= 500


def over_http(url):
    pool = urllib3.PoolManager(retries=False, timeout=30)

    def send(name, method, path, body, headers):
        try:
            return Reply.of(pool.request(method, url + path, body=body, headers=headers))
        except urllib3.exceptions.HTTPError:
            return Reply(0)

    return send


def through(client):
    """Django's test client, in place of a server."""

    def send(name, method, path, body, headers):
        form = "application/x-www-form-urlencoded"
        answer = client.generic(method, path, body or "", form, headers=headers)
        cookies = [cookie.OutputString() for cookie in answer.cookies.values()]
        text = answer.content.decode(errors="replace")
        return Reply(answer.status_code, text, cookies, answer.get("Location"))

    return send


class WebPlayer:
    """`send` is `over_http(url)` or the like. Cookies are kept here, because production's are
    marked as secure, and a client would not return those over plain HTTP."""

    def __init__(self, send, headers=None):
        self.send = send
        self.headers = headers or {}
        self.cookies = {}
        self.acknowledged = []  # the request ids of the commands that the server accepted
        self.url = self.unstored_deal = self.position = self.light = self.last = None
        self.version = 0
        self.round_trip = 0.0

    def get(self, path, name=None):
        return self._request(name or path, "GET", path)

    def post(self, path, name=None, **fields):
        return self._request(name or path, "POST", path, urlencode(fields))

    def open(self, path):
        reply = self.get(path, "page")
        assert reply.status == 200, reply
        self._see_table(reply.answer["game"], reply.text)
        return self

    def try_command(self, action, request_id, **fields):
        fields = {name: str(value) for name, value in fields.items()}
        actions = json.dumps([{"action": action, "request_id": request_id} | fields])
        upload = self._about_the_board() | {"actions": actions, "signal": "here"}
        reply = self.post(f"{self.url}upload/", action, **upload)
        if reply.status == 200:
            self.acknowledged.append(request_id)
            answer = reply.answer
            self._see_table(answer["game"], answer["parts"])
        return reply

    def command(self, action, **fields):
        """Send it until it is answered, under one request id."""
        request_id, deadline = uuid4().hex, time.monotonic() + 90
        while (reply := self.try_command(action, request_id, **fields)).is_passing_trouble:
            assert time.monotonic() < deadline, reply
            time.sleep(0.25)
        assert reply.status == 200, reply
        return reply

    def move(self, move, **fields):
        return self.command("move", move=str(move), **fields)

    def poll(self):
        reply = self.get(f"{self.url}light/?{urlencode(self._about_the_board())}", "light")
        if reply.status == 200:
            self._see_light(reply)
        return reply

    def watch(self, seconds):
        """Yield the light now and after each poll, while more is to come and time remains."""
        deadline, wait, asked = time.monotonic() + seconds, 0.0, 0.0
        yield self.light
        while self.last.data("more-to-come") is not None:
            if self.light == "checking":
                wait = max(wait * 2, FIRST_POLL_SECONDS, self.round_trip)
            elif self.last.data("counting") is not None:
                wait = max(wait * 3, FIRST_COUNT_POLL_SECONDS, 4 * self.round_trip)
            else:
                wait = max(wait * 3, FIRST_IDLE_POLL_SECONDS)
            if self.last.data("put-off") is not None:
                is_awaited = self.light == "checking"
                wait = max(wait, BUSY_POLL_SECONDS if is_awaited else SLOWEST_POLL_SECONDS)
            wait = min(max(wait, asked), SLOWEST_POLL_SECONDS)
            if time.monotonic() + wait >= deadline:
                return
            time.sleep(wait)
            asked = BUSY_POLL_SECONDS if self.poll().status == 429 else 0.0
            yield self.light

    def verdict(self, seconds=90):
        """Wait for green, red or amber."""
        verdict = next((light for light in self.watch(seconds) if light in VERDICTS), None)
        assert verdict, f"After {seconds} s the light is still {self.light}"
        return verdict

    @property
    def game_id(self):
        return self.url.split("/")[-2]

    def _about_the_board(self):
        deal = {"deal": self.unstored_deal} if self.unstored_deal else {}
        return {"version": self.version, **deal}

    def _see_table(self, game, parts):
        self.url, self.version = f"/games/{game['id']}/", game["version"]
        self.unstored_deal = None if game["isStored"] else game["deal"]
        self.position = Position.parse(game["board"])
        self._see_light(Reply(200, parts))

    def _see_light(self, reply):
        self.last = Reply(200, reply.text[reply.text.index('<div id="light"') :])
        self.light = self.last.data("light")

    def _request(self, name, method, path, body=None):
        headers = dict(self.headers)
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{key}={value}" for key, value in self.cookies.items())
        if body is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
            headers["X-Player"] = self.cookies.get("player", "")
        began = time.monotonic()
        reply = self.send(name, method, path, body, headers)
        self.round_trip = time.monotonic() - began
        for line in reply.set_cookies:
            self.cookies |= {key: cookie.value for key, cookie in SimpleCookie(line).items()}
        return reply
