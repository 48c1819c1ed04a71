"""A busy server leaves counts for later, and a crowded one verdicts and polls, but never moves."""

import pytest

from core import crowding
from core.jobs import Queue, waiting, worker
from core.jobs.backend import Order
from games.play import advise, start_game
from tests.support.playing import new_player, press, reloaded
from tests.support.positions import DEAL_4_WIN
from tests.support.web_player import WebPlayer, through

pytestmark = pytest.mark.django_db

BUSY, CROWDED = 3, 8


@pytest.fixture
def machine(monkeypatch):
    """Its clock stands still unless it is told to pass."""

    class Machine:
        now = 1e9

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

        def answer_for_a_while(self, threads):
            for _ in range(200):
                self.now += 0.01
                crowding.count_request(0.01 * threads)

    machine = Machine()
    for module in (crowding, waiting):
        monkeypatch.setattr(module, "time", machine)
    return machine


def light_now(game):
    return advise(reloaded(game)).light


def test_pressure_follows_the_threads_in_use_and_passes_within_a_second(machine):
    seen = []
    for threads in (1, BUSY, CROWDED):
        machine.answer_for_a_while(threads)
        seen.append(crowding.pressure())
    machine.now += 1
    assert [*seen, crowding.pressure()] == [*crowding.Pressure, crowding.Pressure.NONE]


def test_one_slow_request_is_no_crowd(machine):
    crowding.count_request(60)
    assert crowding.pressure() is crowding.Pressure.NONE


def test_a_busy_server_gives_the_verdict_and_a_shortened_count_later(machine, jobs, run_jobs):
    game = start_game(new_player(), 178)
    machine.answer_for_a_while(BUSY)
    assert light_now(game).state == "checking"
    assert light_now(game).state == "checking"
    assert run_jobs(Queue.LIGHT) == 1
    first_line = reloaded(game).step.line.split()

    light = light_now(game)
    assert (light.state, light.moves_to_win, light.is_put_off) == ("green", 0, True)
    assert (light.count_is_coming, light.more_to_come, jobs.queued()) == (True, True, [])

    machine.now += 1
    assert not light_now(game).is_put_off
    assert run_jobs(Queue.LIGHT) == 1
    assert 0 < light_now(game).moves_to_win < len(first_line)


def test_a_busy_server_still_answers_a_hint(machine, run_jobs):
    game = start_game(new_player(), 178)
    machine.answer_for_a_while(BUSY)
    assert advise(press(game, "hint")).hint.kind == "waiting"
    assert run_jobs(Queue.LIGHT) == 1
    assert advise(reloaded(game)).hint.kind == "move"


def test_a_crowded_server_takes_moves_and_turns_polls_away(machine, client, jobs, run_jobs):
    player = WebPlayer(through(client)).open("/deal/4/")
    machine.answer_for_a_while(CROWDED)

    player.move(DEAL_4_WIN[0])
    assert (player.version, player.light, player.last.data("put-off")) == (1, "checking", "")
    turned_away = client.get(f"{player.url}light/?version=1")
    assert (turned_away.status_code, turned_away["Retry-After"], jobs.queued()) == (429, "1", [])

    machine.now += 1
    player.poll()
    run_jobs()
    player.poll()
    assert player.light == "green"


def test_a_long_queue_stops_growing_until_the_workers_catch_up(machine, jobs, run_jobs):
    games = [start_game(new_player(), number) for number in range(1, waiting.CROWDED_BACKLOG + 6)]
    lights = [light_now(game) for game in games]
    assert len(jobs.queued()) == waiting.CROWDED_BACKLOG
    assert [light.is_put_off for light in lights[-6:]] == [False, *[True] * 5]

    run_jobs(Queue.LIGHT)
    machine.now += 1
    assert not light_now(games[-1]).is_put_off
    assert len(jobs.queued()) == 1


@pytest.mark.parametrize(("threads", "waits"), [(BUSY, False), (CROWDED, True)])
def test_slow_work_waits_a_while_for_a_crowd_to_pass(machine, monkeypatch, threads, waits):
    machine.answer_for_a_while(threads)
    began, waited = machine.now, {}
    monkeypatch.setattr(worker, "close_old_connections", lambda: None)  # it would end the test's
    monkeypatch.setattr(
        worker, "run_job", lambda name, _: waited.update({name: machine.now - began})
    )

    for queue in (Queue.LIGHT, Queue.MAIL, Queue.SLOW):
        worker.perform(Order(queue, queue.value))

    assert waited == {"light": 0, "mail": 0, "slow": crowding.LONGEST_YIELD_SECONDS * waits}


def test_only_some_threads_may_wait_for_a_job():
    places = [crowding.place_to_wait() for _ in range(crowding.THREADS)]
    given = [place.__enter__() for place in places]
    for place in places:
        place.__exit__(None, None, None)
    assert given.count(True) == crowding.MOST_WAITING < crowding.THREADS
    with crowding.place_to_wait() as has_place:
        assert has_place
