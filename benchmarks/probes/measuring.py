"""What `benchmarks.storage` and `benchmarks.long_games` measure. Times are in seconds."""

import gc
import hashlib
import resource
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.test.utils import setup_test_environment
from django.utils import timezone
from filling import jobs

from accounts.models import Player
from accounts.players import GUEST_COOKIE
from games.learning.jobs import TURN_SECONDS, ask_for_review, work_on_review
from games.light import settle_game
from games.models import Game, Review
from tests.support.studied_games import guest_cookie

TABLES = ("game", "step", "event", "pack", "result", "review")


def bytes_per_game() -> dict[str, float]:
    """Each table with its indexes and out-of-line values, less what it takes when it is empty."""
    connection.cursor().execute("VACUUM FULL")
    games, full = Game.objects.count(), _sizes()
    with transaction.atomic():
        connection.cursor().execute("TRUNCATE games_game CASCADE")
        empty = _sizes()
        transaction.set_rollback(True)
    return {table: (full[table] - empty[table]) / games for table in TABLES}


def _sizes() -> dict[str, int]:
    sizes = {}
    with connection.cursor() as cursor:
        for table in TABLES:
            cursor.execute(f"SELECT pg_total_relation_size(to_regclass('games_{table}'))")
            sizes[table] = cursor.fetchone()[0] or 0
    return sizes


def review_all() -> None:
    for game in Game.objects.all():
        ask_for_review(game)
        jobs().run()


def digest_of_reviews() -> str:
    """Of each review's story, its moves as text, and the line from one step in ten."""
    setup_test_environment()  # For the pages' contexts.
    digest = hashlib.sha256()
    for review in Review.objects.order_by("pk"):
        lines = [f"/review/{review.pk}/lines/{step}/" for step in sorted(review.outlooks)[::10]]
        client = _client_of(review.game.player)
        for url in (*lines, f"/games/{review.pk}/moves.txt"):
            reply = client.get(url)  # The last step has no line, and error pages differ.
            digest.update(reply.content if reply.status_code == 200 else b"none")
        digest.update(repr(client.get(f"/review/{review.pk}/").context["story"]).encode())
    return digest.hexdigest()


def pack_all() -> dict[str, Any]:
    """For today's code."""
    from games.packs.jobs import pack_games

    recent = Game.objects.filter(ended_at__gt=timezone.now() - timedelta(days=2))
    recent.update(ended_at=timezone.now() - timedelta(days=2))
    left = Game.objects.filter(is_packed=False)
    return _turns(lambda: pack_games() or not left.exists())


def export() -> dict[str, Any]:
    client, queries, size, digest = _client_of(Player.objects.get()), [], 0, hashlib.sha256()
    client.get("/help/")

    def counting(execute: Callable[..., object], *arguments: object) -> object:
        queries.append(None)
        return execute(*arguments)

    memory, began = _peak_megabytes(), time.perf_counter()
    with connection.execute_wrapper(counting):
        for piece in client.get("/accounts/export/").streaming_content:
            size += len(piece)
            digest.update(piece)
    return {
        "seconds": time.perf_counter() - began,
        "queries": len(queries),
        "bytes": size,
        "memory": _peak_megabytes() - memory,
        "digest": digest.hexdigest(),
    }


def settle(in_turns: bool) -> dict[str, Any]:
    _warm_up()
    game = Game.objects.get()
    if not in_turns:
        return _turns(lambda: settle_game(game) or True)
    from core.jobs.turns import turn_timer

    return _turns(lambda: settle_game(game, turn_timer(TURN_SECONDS)))


def review() -> dict[str, Any]:
    _warm_up()
    game = Game.objects.get()
    Review.objects.create(game=game)
    ready = Review.objects.filter(is_ready=True)
    return _turns(lambda: work_on_review(str(game.id)) or ready.exists())


def _turns(take_a_turn: Callable[[], bool]) -> dict[str, Any]:
    """Until it returns true. `written` is what Postgres added to its write-ahead log."""
    times, written, is_done = [], _logged_bytes(), False
    while not is_done:
        began = time.perf_counter()
        is_done = take_a_turn()
        times.append(time.perf_counter() - began)
    return {"turns": times, "written": _logged_bytes() - written}


def _logged_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_current_wal_insert_lsn() - '0/0'")
        return int(cursor.fetchone()[0])


def _warm_up() -> None:
    from games.engine import solver

    solver.warm_up()
    gc.freeze()  # As a worker does.


def _client_of(player: Player) -> Client:
    client = Client()
    client.cookies[GUEST_COOKIE] = guest_cookie(player)
    return client


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
