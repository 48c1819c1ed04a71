import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games.engine.verdicts import Verdict
from games.models import CachedVerdict, Game, Step
from games.play import advise, start_game
from games.table.scene import Scene
from tests.support.playing import new_player, press, reloaded
from tests.support.positions import DEAL_1_LOSS


@pytest.fixture
def poll(client, send):
    def get(version, **values):
        return client.get(f"/games/{send.game_id}/light/", {"version": version} | values)

    return get


def test_the_light_answers_only_for_the_current_board(send, poll, run_jobs):
    send("move", move="6S>a", deal=1)
    assertContains(poll(1), 'data-light="checking"')
    run_jobs()

    assertContains(poll(1), 'data-light="green"')
    assert (poll(0).status_code, poll(0).content) == (409, b"")


def test_the_line_is_never_in_the_page(client, send, poll, run_jobs):
    send("move", move="6S>a", deal=1)
    run_jobs()
    assert Game.objects.get().step.line

    for response in (poll(1), client.get("/")):
        assertContains(response, 'data-light="green"')
        assert not re.search(r"[2-9TJQKA][CDHS](>|&gt;)[1-8a-dh]", response.text)


def test_with_the_light_off_no_verdict_reaches_the_browser(client, send, poll, run_jobs):
    client.post("/light/")
    for version, move in enumerate(DEAL_1_LOSS):
        reply = send("move", version, move=str(move), deal="" if version else 1)
        run_jobs()

    for response in (reply, poll(6)):
        assertContains(response, 'data-light="off"')
        assertNotContains(response, "Rewind")
        assert re.search(r'data-stat="par">\d+<', response.text)


def test_without_a_solver_the_light_says_so_and_recovers(send, poll, jobs, run_jobs):
    jobs.reachable = False
    reply = send("move", move="6S>a", deal=1)
    assertContains(reply, 'data-light="unavailable"')
    assertContains(reply, "data-more-to-come")

    jobs.reachable = True
    poll(1)
    run_jobs()
    assertContains(poll(1), 'data-light="green"')


def test_amber_never_says_lost(send, poll, run_jobs):
    send("move", move="6S>a", deal=1)
    run_jobs()
    Step.objects.filter(depth=0).update(verdict=Verdict.WINNABLE)
    Step.objects.filter(depth=1).update(verdict=Verdict.UNKNOWN, line="", polish=0)
    CachedVerdict.objects.all().delete()

    reply = poll(1)

    assertContains(reply, 'data-light="amber"')
    assertContains(reply, "Not known")
    assertContains(reply, "Rewind")
    assert "lost" not in reply.text.lower()


def test_par_arrives_for_a_deal_outside_the_catalogue(poll, run_jobs):
    assertContains(poll(0, deal=500_000), 'data-stat="par">–<')
    run_jobs()
    assert re.search(r'data-stat="par">\d+<', poll(0, deal=500_000).text)


def test_rendering_writes_nothing_and_queues_nothing(db, jobs, run_jobs):
    game = press(start_game(new_player(), 1), "hint")
    advice = advise(reloaded(game))
    run_jobs()
    # The hint is now ready to be charged.
    game = reloaded(game)
    with CaptureQueriesContext(connection) as queries:
        render_to_string("table/page.html", {"scene": Scene(game, advice)})
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT"}
    assert jobs.queued() == []
    assert advise(game).hint.move
    assert game.hints == 1
