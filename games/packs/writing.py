"""Packing a game, unpacking it, and adding to its verdicts. Each happens under the game's lock."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from games.engine.verdicts import Verdict
from games.models import Event, Game, Pack, Review, Step
from games.packs.format import EVENT_COLUMNS, STEP_COLUMNS, Columns, encode
from games.packs.reading import log_of, steps_of

UNSETTLED = ("", Verdict.UNKNOWN)
ROWS_AT_A_TIME = 500


def games_to_pack(ended_by: datetime) -> QuerySet[Game]:
    games = Game.objects.filter(is_packed=False, ended_at__lte=ended_by)
    return games.exclude(status=Game.Status.PLAYING).order_by("ended_at")


@transaction.atomic
def pack(game_id: UUID, ended_by: datetime) -> bool:
    """Returns whether it did. A game that someone else has locked is left for another time."""
    due = games_to_pack(ended_by).select_for_update(no_key=True, skip_locked=True)
    game = due.filter(id=game_id).first()
    if game is None:
        return False
    if steps := list(game.steps.order_by("id").values_list(*STEP_COLUMNS)):
        log = encode(EVENT_COLUMNS, list(game.events.values_list(*EVENT_COLUMNS)))
        Pack.objects.create(game=game, steps=encode(STEP_COLUMNS, steps), log=log)
        game.events.all().delete()
        game.steps.all().delete()
    Game.objects.filter(id=game_id).update(is_packed=True)
    return True


def unpack(game: Game) -> None:
    """Give a locked game its rows back, so that it can be played on.

    Its steps get new ids, as the old ones may be taken. So its review, which names them, restarts.
    """
    if not game.is_packed:
        return
    steps, events = steps_of(game).all(), log_of(game).all()
    old_ids, parents = [step.id for step in steps], [step.parent_id for step in steps]
    for step in steps:
        step.pk = step.parent_id = None
    Step.objects.bulk_create(steps, ROWS_AT_A_TIME)
    # Not every SQLite tells a bulk insert its ids.
    ids = list(game.steps.order_by("id").values_list("id", flat=True))
    new_ids = dict(zip(old_ids, ids, strict=True))
    for step, step_id, parent in zip(steps, ids, parents, strict=True):
        step.id, step.parent_id = step_id, parent and new_ids[parent]
    Step.objects.bulk_update(steps, ["parent"], ROWS_AT_A_TIME)
    for event in events:
        event.step_id = new_ids[event.step_id]
    Event.objects.bulk_create(events, ROWS_AT_A_TIME)

    Pack.objects.filter(game=game).delete()
    Review.start_over(game=game)
    game.is_packed = False
    game.save(update_fields=["is_packed"])


@transaction.atomic
def store_verdicts(game: Game, findings: Mapping[int, Mapping[str, Any]]) -> None:
    """Set these fields of these steps, except on those that have been settled meanwhile."""
    locked = Game.objects.select_for_update(no_key=True).filter(id=game.id)
    was_packed, game.is_packed = game.is_packed, any(locked.values_list("is_packed", flat=True))
    if game.is_packed:
        _store_in_pack(game, findings)
    elif not was_packed:  # Or it has been unpacked, and these are no longer its steps' ids.
        _store_in_rows(game, findings)


def _store_in_rows(game: Game, findings: Mapping[int, Mapping[str, Any]]) -> None:
    alike = defaultdict(list)
    for step_id, fields in findings.items():
        alike[tuple(fields.items())].append(step_id)
    for items, ids in alike.items():
        game.steps.filter(id__in=ids, verdict__in=UNSETTLED).update(**dict(items))


def _store_in_pack(game: Game, findings: Mapping[int, Mapping[str, Any]]) -> None:
    packs = Pack.objects.filter(game=game)
    steps = Columns(STEP_COLUMNS, packs.values_list("steps", flat=True).get())
    for index, step_id in enumerate(steps["id"]):
        if step_id in findings and steps["verdict"][index] in UNSETTLED:
            for name, value in findings[step_id].items():
                steps[name][index] = value
    packs.update(steps=encode(STEP_COLUMNS, steps.rows()))
