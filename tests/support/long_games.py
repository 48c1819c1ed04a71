"""Games too long to play out in a test. A benchmark runs this on the first release's code too."""

import random
from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Max
from django.utils import timezone

from games.engine.moves import Move
from games.engine.rules import play
from games.models import Event, Step


def wander(game, count):
    """Add moves of a card from cell to cell, as stored by play. Some cell must be free."""
    chance, now, position = random.Random(count), timezone.now(), game.position
    first_id = Step.objects.aggregate(last=Max("id"))["last"] + 1
    steps, events = [game.step], []
    for step_id in range(first_id, first_id + count):
        cells = dict(zip("abcd", position.cells, strict=True))
        card = chance.choice([card for card in cells.values() if card is not None])
        free = chance.choice([cell for cell in cells if cells[cell] is None])
        move = Move.parse(f"{card}>{free}")
        position = play(position, move, auto_play=True).position
        game.moves += 1
        game.version += 1
        game.event_count += 1
        made = {"game": game, "move": str(move), "auto_play": True}
        placed = {"parent_id": steps[-1].id, "depth": game.moves, "board": str(position)}
        steps.append(Step(id=step_id, **made, **placed))
        logged = {"number": game.event_count, "kind": "move", "at": now, "clock": timedelta()}
        events.append(Event(step_id=step_id, light=True, **made, **logged))
    Step.objects.bulk_create(steps[1:], batch_size=500)
    Event.objects.bulk_create(events, batch_size=500)
    catch_up_ids(Step)
    game.board, game.step = str(position), steps[-1]
    game.save()
    return game


def catch_up_ids(*models):
    """After rows were stored with ids of our choosing."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
