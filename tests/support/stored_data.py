"""A small database as an earlier version left it: tests/data/stored.jsonl, which is a backup.

Leave that file alone when the schema changes: its age is what tests the migrations. Make it anew
only if the migrations that it names are squashed away:

    .venv/bin/python -m tests.support.stored_data
"""

import os
from datetime import UTC, datetime, timedelta

import django
import time_machine

from tests.support.positions import DATA, DEAL_4_WIN

BACKUP = DATA / "stored.jsonl"
STORED_AT = datetime(2026, 3, 3, 12, 0, 0, 123456, tzinfo=UTC)
GUEST_TOKEN = "a-made-up-guest-token-for-the-stored-data-0"
GUEST_MOVES = 10  # of DEAL_4_WIN
MEMBER_NAME, MEMBER_EMAIL = "Player 1", "player-1@example.com"
RIVAL_NAME = "Player 2"
STREAK = 3


def play_a_little():
    from django.test import Client

    from core.jobs.backend import current_backend
    from games.play import start_game
    from tests.support.members import member
    from tests.support.playing import make_moves, press
    from tests.support.web_player import WebPlayer, through
    from tests.support.winning import begin_daily, play_to_win

    with time_machine.travel(STORED_AT - timedelta(days=STREAK)) as clock:
        first, rival = member(MEMBER_NAME, MEMBER_EMAIL), member(RIVAL_NAME)
        for _ in range(STREAK):
            clock.shift(timedelta(days=1))
            play_to_win(begin_daily(first))
        make_moves(start_game(first, 4), DEAL_4_WIN)
        undone = press(make_moves(start_game(rival, 4), DEAL_4_WIN[:1]), "undo")
        make_moves(undone, DEAL_4_WIN)

        guest = WebPlayer(through(Client(SERVER_NAME="localhost")))
        guest.cookies["guest"] = GUEST_TOKEN
        guest.open("/deal/4/")
        for move in DEAL_4_WIN[: GUEST_MOVES + 1]:
            guest.move(move)
        guest.command("undo")
        current_backend().run()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ["TEST_DATABASE"] = "sqlite"
    django.setup()

    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    play_a_little()
    call_command("backup", str(BACKUP))
