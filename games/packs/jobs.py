"""The scheduled job that packs finished games."""

from datetime import timedelta

from django.utils import timezone

from core.jobs import Queue, enqueue, job
from core.jobs.turns import TURN_SECONDS, turn_timer
from games.packs.writing import games_to_pack, pack

# By then most reviews have been read, and most late moves have arrived.
PACK_AFTER = timedelta(days=1)
PACK_EVERY = timedelta(minutes=10)
GAMES_IN_A_TURN = 100


@job(Queue.SLOW, every=PACK_EVERY)
def pack_games(until: float | None = None) -> None:
    """Turns follow each other `until` the next scheduled run, which takes over any backlog."""
    now, time_is_up = timezone.now(), turn_timer(TURN_SECONDS)
    ended_by, until = now - PACK_AFTER, until or (now + PACK_EVERY).timestamp()
    packed_any = False
    for game_id in games_to_pack(ended_by).values_list("id", flat=True)[:GAMES_IN_A_TURN]:
        packed_any |= pack(game_id, ended_by)
        if packed_any and time_is_up():
            break
    if packed_any and now.timestamp() < until:
        enqueue(pack_games, until)
