import html
import re
from importlib import import_module
from urllib.parse import parse_qs, urlsplit

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from core.jobs import Queue
from games.engine import Move, Position, deal
from games.engine.board_text import read_game
from games.engine.rules import wins
from games.engine.transcripts import play_through
from games.engine.verdicts import Verdict
from games.light import Finding
from games.light.cache import remember
from games.models import Game
from games.play import start_game
from tests.support.board_files import (
    AS_TYPED,
    BOARDS,
    EITHER_WAY,
    EITHER_WAY_AS_COLUMNS,
    EITHER_WAY_AS_ROWS,
    GOOD_BOARDS,
    REFUSED_BOARDS,
    WAYS_OF_SAVING,
    picture,
)
from tests.support.playing import make_moves, new_player, reloaded
from tests.support.positions import DEAL_4_WIN, NEEDS_AUTO_PLAY_OFF
from tests.support.studied_games import TIGHT_SPOT, play_as

pytestmark = pytest.mark.django_db
SOLVER = "/solver/"


@pytest.fixture
def solved(client, run_jobs):
    def answer(**query):
        assert "<progress" in client.get(SOLVER, query).text
        assert run_jobs(Queue.SLOW) == 1
        assert client.get(SOLVER, query, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
        return client.post(SOLVER, query | {"show": "yes"}, follow=True)

    return answer


def line_on(page):
    return [Move.parse(frame["move"]) for frame in page.context["frames"][:-1]]


def board_read(response):
    return Position.parse(parse_qs(urlsplit(response.url).query)["board"][0])


def test_a_deal_number_gives_a_line_that_wins(solved):
    page = solved(deal=" #31,465 ")
    assert "It can be won" in page.text
    assert wins(deal(31465), line_on(page), auto_play=True)
    opening, moves = read_game(page.context["notation"])
    assert play_through(opening, *moves) == (tuple(line_on(page)), True)


def test_every_move_can_be_listed_for_real_cards(solved):
    page = solved(board=str(GOOD_BOARDS["take-back-fc-solve.txt"]), auto_play="off")
    assert wins(GOOD_BOARDS["take-back-fc-solve.txt"], line_on(page), auto_play=False)
    assert "takes a card back" in page.text


def test_a_board_that_needs_auto_play_off_says_so(solved):
    page = solved(board=str(NEEDS_AUTO_PLAY_OFF))
    assert "only with auto-play off" in page.text
    assert wins(NEEDS_AUTO_PLAY_OFF, line_on(page), auto_play=False)


def test_a_lost_deal_is_proved_lost(solved):
    assert "went through 61,643 positions" in solved(deal="11982").text


def test_an_unsettled_board_is_unknown_and_never_lost(solved, beyond_the_search):
    beyond_the_search.add(TIGHT_SPOT.key)
    page = solved(board=str(TIGHT_SPOT))
    assert 'data-verdict="unknown"' in page.text
    assert "cannot be won" not in page.text.lower()


def test_a_board_that_an_earlier_release_gave_up_on_is_searched_again(solved):
    remember(TIGHT_SPOT, Finding(Verdict.UNKNOWN, 9, searched_deeply=True), auto_play=True)
    upgrade = import_module("games.migrations.0006_imported_games")
    upgrade.search_the_unknown_again(apps, connection.schema_editor())
    assert "It can be won" in solved(board=str(TIGHT_SPOT)).text


def test_says_when_the_solver_is_away_and_recovers(client, jobs):
    jobs.reachable = False
    assert "cannot be reached" in client.get(SOLVER, {"board": str(TIGHT_SPOT)}).text
    jobs.reachable = True
    for _ in range(3):
        client.get(SOLVER, {"board": str(TIGHT_SPOT)}, headers={"HX-Request": "true"})
    assert len(jobs.queued()) == 1


@pytest.mark.parametrize("name", [*GOOD_BOARDS, *REFUSED_BOARDS])
def test_sample_boards_pasted_or_saved_in_any_way(client, name):
    text = (BOARDS / name).read_text("utf-8-sig")
    forms = [{"board": (BOARDS / name).read_bytes().decode()}]
    forms += [
        {"board": "", "file": SimpleUploadedFile(name, save(text))}
        for save in WAYS_OF_SAVING.values()
    ]
    for form in forms:
        response = client.post(SOLVER, form)
        if name in GOOD_BOARDS:
            assert board_read(response) == GOOD_BOARDS[name]
        else:
            assert response.status_code == 400
            assert REFUSED_BOARDS[name] in response.context["errors"]["board"].upper()


@pytest.mark.parametrize("row", AS_TYPED, ids=lambda row: row["file"])
def test_a_board_as_typed_is_read_right_or_refused(client, row):
    data = (BOARDS / "as-typed" / row["file"]).read_bytes()
    pasted = data.decode().replace("\n", "\r\n")
    for form in ({"board": pasted}, {"file": SimpleUploadedFile("board.txt", data)}):
        response = client.post(SOLVER, form)
        if response.status_code == 400:
            assert "refuse" in row["must"], response.context["errors"]
        elif response.url.startswith("/review/"):
            assert Game.objects.get().opening_board == row["board"]
        else:
            assert str(board_read(response)) == row["board"]


def test_two_readings_are_shown_and_either_can_be_chosen(client, jobs):
    page = client.post(SOLVER, {"board": EITHER_WAY})
    assert "Which board did you mean?" in page.text
    assert jobs.queued() == []
    shown = re.findall(r'data-position="([^"]*)"', page.text)
    assert shown == [EITHER_WAY_AS_ROWS, EITHER_WAY_AS_COLUMNS]
    choices = re.findall(r'type="hidden" name="board" value="([^"]*)"', page.text)
    chosen = [client.post(SOLVER, {"board": html.unescape(text)}) for text in choices]
    assert [str(board_read(response)) for response in chosen] == shown


def test_an_answer_says_what_it_took_to_be_in_the_cells_and_at_home(solved):
    page = solved(board=EITHER_WAY_AS_ROWS)
    assert "In the free cells: King of diamonds, King of clubs." in page.text
    assert "including: Jack of clubs, Jack of diamonds, Queen of hearts, 10 of spades." in page.text


@pytest.mark.parametrize(
    ("name", "side", "status"), [("cards.png", 40, 400), ("cards", 600, 400), ("a.png", 1500, 413)]
)
def test_a_picture_of_any_size_is_told_so_on_a_page(client, name, side, status):
    page = client.post(SOLVER, {"file": SimpleUploadedFile(name, picture(side=side))})
    assert page.status_code == status
    assert "pictures cannot be read" in page.text.lower()
    assert 'rel="stylesheet"' in page.text


def test_a_refused_file_comes_back_in_the_box_to_be_mended(client):
    page = client.post(SOLVER, {"file": SimpleUploadedFile("board", "KS Q♠ KX".encode("utf-16"))})
    assert "KS Q♠ KX</textarea>" in page.text


def test_a_deal_number_in_the_paste_box_is_that_deal(client):
    assert board_read(client.post(SOLVER, {"board": "#617\r\n"})) == deal(617)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"deal": "0"}, "1 to 1,000,000"),
        ({"deal": "9" * 5000}, "1 to 1,000,000"),
        ({"board": "2000000"}, "1 to 1,000,000"),
        ({}, "no cards"),
        ({"board": "\0\0"}, "no cards"),
        ({"board": "- - - -" + " | -" * 8}, "no cards left"),
        ({"board": "7D " * 4000}, "over 10 KB"),
        ({"file": SimpleUploadedFile("big.txt", b"7D " * 4000)}, "over 10 KB"),
    ],
)
def test_bad_input_gets_its_cause_and_no_job(client, jobs, form, message):
    response = client.post(SOLVER, form)
    assert response.status_code == 400
    assert message in response.text
    assert jobs.queued() == []


def test_refused_text_comes_back_as_text(client):
    page = client.post(SOLVER, {"board": "7D 8D 9D </textarea><b>"})
    assert "7D 8D 9D &lt;/textarea&gt;&lt;b&gt;</textarea>" in page.text
    assert "<b>" not in page.text


def test_an_unfinished_layout_is_kept_and_its_gap_named(client):
    unfinished = str(deal(617)).replace("5C ", "")
    page = client.post(reverse("solver_lay_out"), {"board": unfinished})
    assert "(5C) is missing" in page.text
    assert f'value="{unfinished}"' in page.text


def test_a_win_from_a_pasted_board_counts_for_nothing(client, run_jobs):
    player = new_player()
    ordinary = make_moves(start_game(player, 1), "6S>a")
    run_jobs()
    unaffected = [
        model
        for app in ("games", "leaderboards")
        for model in apps.get_app_config(app).get_models()
        if model.__name__ not in ("Game", "Step", "Event", "CachedVerdict", "DailyDeal")
    ]
    before = [list(model.objects.values()) for model in unaffected]

    response = play_as(client, player).post(reverse("solver_play"), {"board": str(deal(4))})
    game = Game.objects.get(kind=Game.Kind.PASTED)
    assert response.url == reverse("game", args=[game.id])
    assert make_moves(game, DEAL_4_WIN).is_won
    run_jobs()

    assert [list(model.objects.values()) for model in unaffected] == before
    assert reloaded(ordinary).is_playing
