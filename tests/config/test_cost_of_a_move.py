from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import deal
from games.models import Game
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN
from tests.support.web_player import WebPlayer, through


def queries_for(player, move):
    with CaptureQueriesContext(connection) as captured:
        player.move(move)
    return [query["sql"].split()[0] for query in captured if "SAVEPOINT" not in query["sql"]]


def test_the_whole_request_makes_the_same_few_queries_at_move_10_and_at_move_1000(db, client):
    player = WebPlayer(through(client)).open("/deal/4/")
    to_and_fro = [f"{deal(4).columns[0][-1]}>{cell}" for cell in "ab" * 500]

    def queries_at(number):
        game = Game.objects.get()
        make_moves(game, to_and_fro[game.moves : number - 1])
        player.open("/")
        return queries_for(player, to_and_fro[number - 1])

    player.move(to_and_fro[0])
    early, late = queries_at(10), queries_at(1000)
    assert early == late
    assert len(late) <= 8


def test_only_a_new_guests_first_move_and_the_winning_one_make_more(db, client):
    player = WebPlayer(through(client)).open("/deal/4/")
    first, *between, last = (len(queries_for(player, move)) for move in DEAL_4_WIN)
    assert (first, max(between), last) == (20, 8, 23)
