"""Review seeded games on a running server, while another player waits for verdicts."""

import random
import statistics
import time
from collections.abc import Iterator

import requests

from accounts.players import GUEST_COOKIE
from games.engine import Position, deal, legal_moves, play, solver
from games.engine.verdicts import Verdict
from games.models import Game
from games.play import start_game
from tests.support.playing import new_player, press
from tests.support.positions import rows_of
from tests.support.studied_games import guest_cookie, leave

GAMES = 5
MOVES = 100
FIRST_DEAL = 50_001
CARELESSNESS = 0.55
POLL_SECONDS = 0.01


def report(url: str) -> None:
    boards = (Position.parse(row["board"]) for row in rows_of("positions.tsv"))
    lights = _light_times(url, boards)
    alone, waits, beside, quiet = [], [], [], []
    for index in range(2 * GAMES):
        game = _wandering_game(FIRST_DEAL + index)
        is_shared = index % 2 == 1
        quiet += [next(lights) for _ in range(10)]
        cookies = {GUEST_COOKIE: guest_cookie(game.player)}
        started = time.perf_counter()
        while "HX-Refresh" not in requests.get(f"{url}/review/{game.id}/progress/").headers:
            if is_shared:
                beside.append(next(lights))
            time.sleep(0.1)
        requests.get(f"{url}/review/{game.id}/", cookies=cookies).raise_for_status()
        (waits if is_shared else alone).append(time.perf_counter() - started)
        time.sleep(1)  # The search for puzzles follows a review.
    print(f"Review of a {MOVES}-move game, {GAMES} games each (median, slowest):")
    for name, times in (("alone", alone), ("beside a player", waits)):
        print(f"  {name:18} {statistics.median(times):.1f} s  {max(times):.1f} s")
    print("Wait for a verdict on a new position (median, 95 in 100):")
    for name, times in (("no review running", quiet), ("during a review", beside)):
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"  {name:18} {median * 1000:.0f} ms  {high * 1000:.0f} ms  ({len(times)} positions)")


def _wandering_game(number: int) -> Game:
    """A game with the light off, so nothing about it is known. Losing moves are undone."""
    chance = random.Random(number)
    game, position = start_game(new_player(light=False), number), deal(number)
    while game.moves < MOVES:
        line = solver.solve(position, deep=True).line
        careless = len(line) < 3 or chance.random() < CARELESSNESS
        move = chance.choice(list(legal_moves(position))) if careless else line[0]
        after = play(position, move, auto_play=True).position
        if after.is_won and game.moves < MOVES - 1:
            continue
        game = press(game, "move", move)
        if after.is_won or solver.solve(after).verdict == Verdict.WINNABLE:
            position = after
        else:
            game = press(game, "undo")
    return game if game.is_won else leave(game)


def _light_times(url: str, boards: Iterator[Position]) -> Iterator[float]:
    player, browser = new_player(), requests.Session()
    browser.cookies[GUEST_COOKIE] = guest_cookie(player)
    for position in boards:
        light = f"{url}/games/{start_game(player, position).id}/light/?version=0"
        started = time.perf_counter()
        while 'data-light="checking"' in (reply := browser.get(light)).text:
            time.sleep(POLL_SECONDS)
        reply.raise_for_status()
        assert 'data-light="unavailable"' not in reply.text
        yield time.perf_counter() - started
