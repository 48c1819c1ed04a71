from uuid import uuid4

import pytest

from games.play import start_game
from tests.support.clock import at
from tests.support.members import member
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN
from tests.support.uploading import Uploader


@pytest.fixture
def send(client, db):
    """Post a command as a table from before offline play would. A first one needs `deal`."""
    game_id = uuid4()

    def post(action, version=0, *, to=game_id, by=client, **values):
        values = {"request_id": uuid4().hex, "version": version} | values
        return by.post(f"/games/{to}/{action}/", values, headers={"HX-Request": "true"})

    post.game_id = game_id
    client.get("/deal/1/")
    return post


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(at("2026-05-10 12:00"), tick=False)
    return time_machine


@pytest.fixture
def player(db, clock):
    return member()


@pytest.fixture
def uploader(player):
    return Uploader(player)


@pytest.fixture
def game(player, clock):
    """Deal 4 after two moves, last heard of an hour ago."""
    game = make_moves(start_game(player, 4), DEAL_4_WIN[:2])
    clock.shift(3600)
    return game
