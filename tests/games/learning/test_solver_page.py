from urllib.parse import parse_qs, urlsplit

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import Player
from core.jobs import Queue
from games.engine import Move, Position, deal
from games.engine.rules import wins
from games.models import Game
from games.play import start_game
from tests.support.board_files import BOARDS, GOOD_BOARDS, REFUSED_BOARDS, WAYS_OF_SAVING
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
        return client.get(SOLVER, query)

    return answer


def line_on(page):
    return [Move.parse(frame["move"]) for frame in page.context["frames"][:-1]]


def board_read(response):
    return Position.parse(parse_qs(urlsplit(response.url).query)["board"][0])


def test_a_deal_number_gives_a_line_that_wins(solved):
    page = solved(deal=" #31,465 ")
    assert "It can be won" in page.text
    assert wins(deal(31465), line_on(page), auto_play=True)
    assert len(page.context["notation"].split()) == len(line_on(page))
    assert not Player.objects.exists()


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
