"""A reply carries only a stretch of a long line, except to a page from before stretches."""

import pytest
from django.utils import timezone

from games.models import Game
from games.table.snapshots import line_of
from games.table.stretches import MOST_BOARDS, line_around
from tests.support.long_games import wander
from tests.support.packing import packed
from tests.support.playing import make_moves, press
from tests.support.uploading import actions
from tests.support.web_player import Reply

READS_STRETCHES = {"X-Stretches": "true"}


@pytest.fixture
def long_game(game):
    return wander(make_moves(game, "6H>a"), 600)


def snapshots_of(game, uploader):
    def get(path):
        return uploader.client.get(path, headers=uploader.headers).json()

    return [
        get(f"/games/{game.id}/snapshot/")["game"],
        get("/games/provisions/")["games"][0]["game"],
        uploader.upload(game, actions("KH>h"), offline=False).json()["game"],  # refused
    ]


def test_the_page_and_the_replies_carry_the_boards_nearest_to_the_player(uploader, long_game):
    uploader.headers |= READS_STRETCHES
    line = line_of(long_game)
    page = Reply(200, uploader.client.get(f"/games/{long_game.id}/").text).answer["game"]

    for snapshot in (page, *snapshots_of(long_game, uploader)):
        assert "line" not in snapshot
        assert snapshot["stretch"] == {
            "start": 604 - MOST_BOARDS,
            "boards": line[-MOST_BOARDS:],
            "length": 604,
            "opening": line[0],
        }


def test_so_does_the_line_that_a_restart_left(uploader, long_game):
    uploader.headers |= READS_STRETCHES
    line = line_of(long_game)
    rewind = [actions("rewind")[0] | {"rewind_moves": 303}]
    reply = uploader.upload(long_game, rewind + actions("restart", since=1000))

    left = reply.json()["game"]["beforeRestart"]
    assert set(left) == {"stretch", "moves"}
    assert (left["moves"], left["stretch"]["start"]) == (300, 175)
    assert left["stretch"]["boards"] == line[175:425]


def test_a_page_from_before_stretches_gets_whole_lines(uploader, long_game):
    line = line_of(long_game)
    assert [each["line"] for each in snapshots_of(long_game, uploader)] == [line] * 3
    assert ";".join(line) in uploader.client.get(f"/games/{long_game.id}/table/").text

    restarted = press(long_game, "restart")
    reported = uploader.report(restarted, "here", 1).json()["game"]
    for snapshot in (reported, *snapshots_of(restarted, uploader)):
        assert snapshot["beforeRestart"] == {"line": line, "moves": 603}


def test_further_boards_are_for_the_games_player_alone(uploader, long_game, client):
    url = f"/games/{long_game.id}/boards/"
    answer = uploader.client.get(url, {"depth": 3}).json()
    assert answer["version"] == long_game.version
    assert answer["stretch"]["boards"] == line_of(long_game)[:MOST_BOARDS]
    assert uploader.client.get(url, {"depth": -1}).status_code == 400
    assert client.get(url, {"depth": 3}).status_code == 404


def test_a_packed_game_gives_the_same_stretch(long_game):
    stretch = line_around(long_game, 300)
    long_game.end_unwon(Game.Status.ABANDONED, timezone.now())
    assert len(stretch["stretch"]["boards"]) == MOST_BOARDS
    assert line_around(packed(long_game), 300) == stretch
