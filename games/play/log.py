"""Appending to a game's log."""

from django.utils import timezone

from accounts import rows
from games.models import Event, Game


def append(
    game: Game, kind: Event.Kind, *, request_id: str = "", move: str = "", taken_back: int = 0
) -> None:
    """Log what has just happened to a locked game. The caller saves the game."""
    preferences = game.player.preferences
    now = timezone.now()
    game.event_count += 1
    if game.started_at:
        game.light_was_on |= preferences.light
        game.light_was_off |= not preferences.light
    event = Event(
        game=game,
        number=game.event_count,
        kind=kind,
        request_id=request_id,
        version=game.version,
        step=game.step,
        move=move,
        taken_back=taken_back,
        auto_play=game.step.auto_play if move else preferences.auto_play,
        light=preferences.light,
        at=now,
        clock=game.clock.reading(now),
    )
    rows.insert(event)
