"""Storing a game that was played somewhere else, so that it can be reviewed."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts.models import Player
from core.languages.formats import number
from games.engine.moves import Line, format_line
from games.engine.position import Position
from games.models import Game
from games.play.commands import MOST_EVENTS, Action, Command, carry_out
from games.play.errors import Refused
from games.totals import announcing_once


@transaction.atomic
@announcing_once()
def import_game(player: Player, opening: Position, line: Line, *, auto_play: bool) -> Game:
    """Store a legal line as a game that is over. Importing it again gives the same game.

    It has no deal number, so it is nobody's attempt at a deal. Raises `Refused`.
    """
    if len(line) > MOST_EVENTS:
        # Translators: The number is 10,000.
        text = gettext("A game can hold %(most)s moves at most.")
        raise Refused(text % {"most": number(MOST_EVENTS)})
    Player.objects.select_for_update(no_key=True).get(id=player.id)
    # Keyed, because the id is the review's link and must not be guessed.
    summary = f"{player.id} {opening} {auto_play} {format_line(line)}"
    game_id = UUID(bytes=salted_hmac("imported-game", summary).digest()[:16], version=4)
    if existing := player.games.filter(id=game_id).first():
        return existing
    game = Game(id=game_id, player=player, kind=Game.Kind.IMPORTED)
    game.store_opening(opening)
    game.steps.update(auto_play=auto_play)
    for move in line:
        carry_out(game, Command(Action.MOVE, "", game.version, move, auto_play))
    if game.is_won:
        game.save()
        game.announce_end()
    else:
        game.end_unwon(Game.Status.SET_ASIDE, timezone.now())
    return game
