"""Packing games in tests, and seeing all that a game has stored."""

from datetime import timedelta

from django.utils import timezone

from games.models import Event, Pack, Step
from games.packs import log_of, pack, steps_of
from tests.support.playing import reloaded

# Notes of jobs that were awaited during play, and ids to which nothing refers.
NOT_PACKED = {Step: {"asked_for", "asked_at"}, Event: {"id"}}


def pack_now(game):
    return pack(game.id, ended_by=timezone.now() + timedelta(days=1))


def packed(game):
    assert pack_now(game)
    assert not game.steps.exists()
    assert not game.events.exists()
    return reloaded(game)


def _values(row):
    names = {field.attname for field in row._meta.fields} - NOT_PACKED[type(row)]
    return {name: getattr(row, name) for name in names}


def rows_of(game):
    """Every field of the game's own rows, but for those `NOT_PACKED`."""
    steps, events = Step.objects.filter(game=game), Event.objects.filter(game=game)
    return [_values(row) for row in (*steps.order_by("id"), *events)]


def as_read(game):
    """The same, as readers get it."""
    return [_values(row) for row in (*steps_of(game).all(), *log_of(game).all())]


def renumbered(rows):
    """With the steps' ids counted from 1."""
    numbers = {row["id"]: number for number, row in enumerate(rows, start=1) if "id" in row}
    return [
        row | {name: numbers.get(row[name]) for name in row.keys() & {"id", "parent_id", "step_id"}}
        for row in rows
    ]


def is_whole(game, rows):
    """Whether the game reads as these rows, and is stored in one way only."""
    game = reloaded(game)
    has_pack = Pack.objects.filter(game=game).exists()
    return as_read(game) == rows and game.is_packed == has_pack != bool(rows_of(game))
