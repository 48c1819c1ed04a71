import re

import pytest
from django.urls import reverse

from games.engine import Move, Position, deal, play, replay
from games.engine.moves import format_line
from games.learning.answers import judge
from games.learning.frames import line_frames
from games.models import Puzzle
from games.play import start_game
from tests.support.playing import make_moves, new_player, press
from tests.support.positions import DEAL_4_WIN, board
from tests.support.studied_games import open_review


def listed(frame):
    """The cards that a frame's last sentence sends home."""
    found = re.search(r"(?:hese go home: (.*)|Then the (\S+) goes home)\.$", frame["note"])
    return (found[1] or found[2]).split(", ") if found else []


def going_home(frame):
    played = play(Position.parse(frame["board"]), Move.parse(frame["move"]), auto_play=True)
    return [card.label for card in played.sent_home]


def review_frames(client, run_jobs, game):
    open_review(client, game)
    run_jobs()
    return client.get(reverse("review", args=[game.id])).context["story"].frames


def test_a_line_lists_every_card_that_goes_home_by_itself_in_order():
    frames = line_frames(deal(4), DEAL_4_WIN, auto_play=True)[:-1]
    lists = [listed(frame) for frame in frames]
    assert lists == [going_home(frame) for frame in frames]
    assert max(map(len, lists)) > 4
    assert sum(map(len, lists)) + sum(move.place == "h" for move in DEAL_4_WIN) == 52


def test_so_does_the_first_move_of_a_puzzles_answer():
    position, (move, *rest) = replay(deal(4), DEAL_4_WIN[:-1], auto_play=True), DEAL_4_WIN[-1:]
    outlooks = {str(move): ["winnable", format_line(rest)]}
    puzzle = Puzzle(board=str(position), auto_play=True, move_number=1, outlooks=outlooks)
    first = judge(puzzle, move).frames()[0]
    assert listed(first) == going_home(first) != []


@pytest.mark.django_db
def test_so_does_a_reviewed_game(client, run_jobs):
    start = replay(deal(4), DEAL_4_WIN[:-2], auto_play=True)
    game = make_moves(start_game(new_player(), start), DEAL_4_WIN[-2:])
    last = review_frames(client, run_jobs, game)[-2]
    assert listed(last) == going_home(last) != []


@pytest.mark.django_db
def test_so_does_finish(client, run_jobs):
    game = make_moves(start_game(new_player(auto_play=False), board("QS KS")), "KS>a")
    frames = review_frames(client, run_jobs, press(game, "finish"))
    assert frames[-2]["note"] == "These go home: Q♠, K♠."
