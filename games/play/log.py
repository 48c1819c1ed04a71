"""Appending to a game's log."""

from django.utils import timezone

from core.db import rows
from games.models import Event, Game


def append(
    game: Game, kind: Event.Kind, *, request_id: str = "", move: str = "", taken_back: int = 0
) -> None:
    """Log what has just happened to a locked game. The caller saves the game."""
    now = timezone.now()
    game.event_count += 1
    if game.started_at:
        game.light_was_on |= game.is_lit
        game.light_was_off |= not game.is_lit
    event = Event(
        game=game,
        number=game.event_count,
        kind=kind,
        request_id=request_id,
        version=game.version,
        step=game.step,
        move=move,
        taken_back=taken_back,
        auto_play=game.step.auto_play if move else game.player.preferences.auto_play,
        light=game.is_lit,
        at=now,
        clock=game.clock.reading(now),
    )
    rows.insert(event)
