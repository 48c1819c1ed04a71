import random

import pytest
import time_machine
from django.test import Client
from django.urls import reverse

from games.daily.dates import DAY, closes_at, opens_at
from games.daily.deals import deal_of, open_dailies
from games.daily.secrecy import resembled_daily
from games.engine import Card, Position, deal, solver
from games.engine.board_text import write_board
from games.models import Game, Puzzle, Review
from games.play import start_game
from tests.support.clock import at
from tests.support.playing import make_moves, new_player
from tests.support.positions import rows_of
from tests.support.studied_games import LOSES_TIGHT_SPOT, TIGHT_SPOT, left_game, play_as
from tests.support.winning import begin_daily, play_to_win

pytestmark = pytest.mark.django_db
GAME_PAGES = (
    *("review", "review_progress", "review_shortest"),
    *("position_text", "moves_text", "game_text"),
)


# From 10:00 UTC tomorrow's daily is open too, and from 18:00 yesterday's is not.
@pytest.fixture(params=["03:00", "11:00", "19:00"])
def today(request):
    now = at(f"2026-06-10 {request.param}")
    with time_machine.travel(now):
        yield now.date()


def statuses(client, game, names=GAME_PAGES):
    return {client.get(reverse(name, args=[game.id])).status_code for name in names}


def with_cards_as_dealt(dealt, count):
    """The lowest `count` cards, row by row, stay. No other is in its spot or on its card."""
    chance = random.Random(count)
    rows = [(x, y) for y in range(7) for x in range(8) if y < len(dealt.columns[x])]
    while True:
        columns = [list(column) for column in dealt.columns]
        loose = [columns[x][y] for x, y in rows[count:]]
        for (x, y), card in zip(rows[count:], chance.sample(loose, len(loose)), strict=True):
            columns[x][y] = card
        if all(
            columns[x][y] != dealt.columns[x][y]
            and dealt.cards_from(columns[x][y - 1])[1:2] != (columns[x][y],)
            for x, y in rows[count:]
        ):
            return Position.of(dealt.cells, columns)


def test_twenty_cards_as_dealt_are_too_many(today):
    dealt = deal(deal_of(today))
    assert resembled_daily(with_cards_as_dealt(dealt, 20))
    assert not resembled_daily(with_cards_as_dealt(dealt, 19))


@pytest.mark.parametrize("suits", [(0, 1, 2, 3), (3, 1, 2, 0), (1, 0, 3, 2)])
def test_shuffling_columns_or_renaming_suits_is_no_disguise(today, suits):
    columns = deal(deal_of(today)).columns[::-1]
    renamed = [[Card.of(card.rank, suits[card.suit]) for card in column] for column in columns]
    assert resembled_daily(Position.of([None] * 4, renamed))


def test_other_boards_are_not_mistaken_for_a_daily():
    boards = [Position.parse(row["board"]) for row in rows_of("positions.tsv")[::30]]
    boards += [deal(number) for number in range(40_000, 40_100)]
    assert not any(map(resembled_daily, boards))


def test_the_solver_page_declines_every_open_daily_by_every_door(client, jobs):
    assert len(open_dailies()) >= 2
    for number in open_dailies():
        text = write_board(with_cards_as_dealt(deal(number), 30))
        replies = [
            client.get("/solver/", {"deal": number}),
            client.get("/solver/", {"board": text}),
            client.get("/solver/", {"board": text}, headers={"HX-Request": "true"}),
            client.post("/solver/", {"board": str(number)}),
            client.post(reverse("solver_lay_out"), {"board": text}),
            client.post(reverse("solver_play"), {"board": text}),
        ]
        assert {reply.status_code for reply in replies} == {403}
        assert all("still open" in reply.text for reply in replies)
    assert jobs.queued() == []
    assert not Game.objects.exists()


def test_the_solver_takes_a_daily_once_it_has_closed(client, today):
    with time_machine.travel(closes_at(today)):
        assert client.get("/solver/", {"deal": deal_of(today)}).status_code == 200


def test_a_daily_is_hidden_from_its_player_until_won_and_from_others_until_closed(client, today):
    game = begin_daily(new_player())
    owner = play_as(Client(), game.player)
    solution = solver.solve(game.position, deep=True)
    make_moves(game, solution.line[:3])
    assert statuses(owner, game) == {403}
    assert statuses(client, game) == {404}
    assert not Review.objects.exists()

    assert make_moves(game, solution.line[3:]).is_won
    assert statuses(owner, game, ("review", "moves_text")) == {200}
    assert statuses(client, game) == {403}
    assert "data-card" not in client.get(reverse("review", args=[game.id])).text
    with time_machine.travel(closes_at(today)):
        assert statuses(client, game, ("review", "moves_text")) == {200}


def test_an_old_game_is_hidden_while_its_deal_is_an_open_daily(client, run_jobs, today):
    game = left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT)
    play_as(client, game.player).get(reverse("puzzles"))
    run_jobs()
    puzzle_page = reverse("puzzle", args=[Puzzle.objects.get().id])
    assert client.get(puzzle_page).status_code == 200

    for number, day in open_dailies().items():
        Game.objects.filter(id=game.id).update(
            kind=Game.Kind.ORDINARY, deal_number=number, created_at=opens_at(day) - DAY
        )
        assert statuses(client, game) == {403}
        assert client.get(puzzle_page).status_code == 403
        assert client.get(reverse("puzzle_count")).context["due"] == 0


def test_practice_on_a_past_daily_can_be_studied_while_that_is_open_elsewhere(client, today):
    number = min(open_dailies(), key=open_dailies().get)
    game = start_game(new_player(), number)
    assert statuses(play_as(client, game.player), game, ("position_text",)) == {200}


def test_a_pasted_game_is_hidden_while_its_board_is_an_open_daily(client, today):
    dealt = deal(deal_of(today))
    assert statuses(client, left_game(dealt, f"{dealt.columns[0][-1]}>a")) == {403}


def test_the_review_of_a_daily_offers_to_play_on_once_it_has_closed(client, run_jobs, today):
    game = play_to_win(begin_daily(new_player()))
    address = reverse("review", args=[game.id])
    play_as(client, game.player).get(address)
    run_jobs()
    page = client.get(address).text
    assert "Copy position" in page
    assert "Play on from here" not in page
    with time_machine.travel(closes_at(today)):
        assert "Play on from here" in client.get(address).text
