"""Changing preferences, two of which matter to games in progress."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from accounts.models import Player
from games.models import Event, Game
from games.play import log


@transaction.atomic
def change_preferences(player: Player, **changes: Any) -> None:
    """Change the named preferences and leave the rest, which another device may have changed."""
    before = Player.objects.select_for_update(no_key=True).get(id=player.id).preferences
    after = replace(before, **changes)
    player.save_preferences(after)
    if (before.light, before.auto_play) == (after.light, after.auto_play):
        return
    playing = player.games.filter(status=Game.Status.PLAYING)
    for game in playing.select_for_update(no_key=True).order_by("id"):
        # A hint holds for one auto-play setting. Asking again at the same position is free.
        if before.auto_play != after.auto_play:
            game.hint = ""
        note_light(game)
        game.save()


def note_light(game: Game) -> None:
    """Log the first time that a locked game's light is on, or off. The caller saves the game."""
    if is_light_news(game):
        log.append(game, Event.Kind.LIGHT)


def is_light_news(game: Game) -> bool:
    was_noted = game.light_was_on if game.is_lit else game.light_was_off
    return game.is_playing and game.started_at is not None and not was_noted
