"""Players who go on playing while a test breaks things, and the audit of what they were told."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from uuid import UUID

from games.engine import legal_moves, play
from games.engine.solver import solve
from tests.support.positions import random_move
from tests.support.processes import wait_until

LIGHTS = {"winnable": "green", "lost": "red"}
# Lost, with about a million positions to search: found by swapping the cards of a lost deal.
LONG_PROOF = (
    "- - - - | AH 3D 4D JC QC 6C 6S | AC 6D 6H 9H 9D JH KS | 3C 3S TH 3H QD TD 2H"
    " | 9S QH AS JD 8S 5D 8C | 5H 7C 5S 4S 8H 2S | 7D 5C AD 2C KD 9C | 4C QS KC 7H TC 2D"
    " | 8D 4H JS KH 7S TS"
)


class Crowd:
    """`stored_events` gives the (game id, request id) of every event in the database, in order."""

    def __init__(self, new_player, stored_events, seed):
        self.players = [new_player().open(f"/deal/{seed * 10 + n}/") for n in range(3)]
        self.stored_events = stored_events
        self.told = set()  # (position, light)
        self._chance = random.Random(seed)
        self._leaving = Event()
        self._pool = ThreadPoolExecutor(len(self.players))

    def __enter__(self):
        self._games = [
            self._pool.submit(self._play, player, random.Random(self._chance.random()))
            for player in self.players
        ]
        self.wait_for_moves()
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.wait_for_moves()
        finally:
            self._leaving.set()
            self._pool.shutdown()
        if not failure:
            self._audit()

    def wait_for_moves(self, count=3):
        goals = [len(player.acknowledged) + count for player in self.players]

        def reached():
            self._raise_any_failure()
            pairs = zip(self.players, goals, strict=True)
            return all(len(player.acknowledged) >= goal for player, goal in pairs)

        wait_until(reached, "more moves", seconds=120)

    def _raise_any_failure(self):
        for game in self._games:
            if game.done():
                game.result()

    def _play(self, player, chance):
        while not self._leaving.is_set():
            moves = list(legal_moves(player.position))
            if player.light == "red" or not moves:
                player.command("undo")
            else:
                move = random_move(chance, player.position, moves)
                expected = play(player.position, move, auto_play=True).position
                player.move(move)
                assert player.position == expected
            self.told |= {(player.position, light) for light in player.watch(seconds=0.2)}
            time.sleep(0.1)

    def _audit(self):
        self._raise_any_failure()
        events = [(UUID(str(game)), request) for game, request in self.stored_events() if request]
        for player in self.players:
            stored = [request for game, request in events if game == UUID(player.game_id)]
            assert stored == player.acknowledged
            position = player.position
            self.told.add((position, player.verdict()))
            assert player.open("/").position == position
        for position, light in self.told:
            if light in LIGHTS.values():
                assert light == LIGHTS[solve(position, deep=True).verdict], position


def kill_in_mid_search(player, find_workers, data_dir):
    """Kill the workers while one has the player's search in hand. They need `stalling_settings`."""
    (data_dir / "hold-search").write_text(LONG_PROOF)
    player.open("/").open(player.post("/solver/play/", board=LONG_PROOF).location)
    wait_until((data_dir / "searching").exists, "the search")
    for worker in find_workers():
        worker.kill()
    player.poll()
    assert player.light == "checking"
