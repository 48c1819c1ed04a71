"""What a device keeps is sent in English, and its scripts have a translation for each."""

import json

import pytest

from games.models import Game
from games.play import change_preferences, presence, uploads
from games.table import kept_words
from tests.support.playing import reloaded
from tests.support.positions import DEAL_4_WIN
from tests.support.processes import ROOT
from tests.support.uploading import actions


@pytest.fixture
def german(uploader, game):
    change_preferences(game.player, language="de")
    return uploader


def test_the_scripts_list_every_one():
    listed = (ROOT / "static/js/kept_words.js").read_text()
    sent = [
        *kept_words.CAUSES,
        *(kept_words.WON_ELSEWHERE, kept_words.KEPT_FOR_THE_DAILY),
        *(presence.TOO_MUCH_TIME, uploads.RAN_BACKWARDS, uploads.TOOK_NO_TIME),
        *map(kept_words.why_unranked, [Game.Unranked.LATE_DAILY, Game.Unranked.DOUBTFUL]),
    ]
    assert [text for text in sent if json.dumps(text, ensure_ascii=False) not in listed] == []


def test_a_doubt_is_sent_in_english(german, game):
    answer = german.upload(game, actions(*DEAL_4_WIN[2:5], each=200_000_000)).json()
    assert answer["language"] == "de"
    assert answer["word"].startswith(f"{presence.TOO_MUCH_TIME} The moves count")


def test_so_is_the_cause_of_a_refusal(german, game):
    answer = german.upload(reloaded(game), actions("undo"), version=50).json()
    assert answer["cause"] == uploads.NOTHING_TO_FOLLOW


def test_a_malformed_request_is_answered_in_english(german, game):
    reply = german.upload(game, actions("undo"), version="x")
    assert (reply.status_code, reply.text) == (400, "version: Enter a whole number.")
