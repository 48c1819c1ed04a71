"""Uploading actions as a device does, through Django's test client."""

import json
from uuid import uuid4

from django.test import Client

from accounts.players import PLAYER_COOKIE


def actions(*steps, since=0, each=1000):
    """Moves, or the names of other actions, `each` milliseconds apart."""
    return [
        {"request_id": uuid4().hex, "milliseconds": since + count * each}
        | ({"action": "move", "move": str(step)} if ">" in str(step) else {"action": step})
        for count, step in enumerate(steps)
    ]


class Uploader:
    """A member's device."""

    def __init__(self, player):
        self.client = Client()
        self.client.force_login(player.user)
        self.client.get("/help/")
        self.headers = {"X-Player": self.client.cookies[PLAYER_COOKIE].value}

    def upload(self, game, sent, *, offline=True, **values):
        """Actions made on `game` as it was when it was read."""
        return self._post(game.id, "upload", offline, upload_fields(game.version, sent) | values)

    def begin(self, number, sent, *, game_id=None, offline=True, **values):
        fields = upload_fields(0, sent) | {"deal": number, "begun_offline": offline}
        return self._post(game_id or uuid4(), "upload", offline, fields | values)

    def report(self, game, signal, seconds, *, offline=False):
        return self._post(
            game.id, "report", offline, {"signal": signal, "milliseconds": seconds * 1000}
        )

    def _post(self, game_id, path, offline, fields):
        fields = {"after_silence": offline} | fields
        return self.client.post(f"/games/{game_id}/{path}/", fields, headers=self.headers)


def upload_fields(version, sent):
    reading = sent[-1]["milliseconds"]
    return {
        "version": version,
        "actions": json.dumps(sent),
        "signal": "here",
        "milliseconds": reading,
    }
