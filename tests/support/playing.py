"""Playing stored games in tests, without a browser."""

from uuid import uuid4

from accounts.models import Player
from games.engine import Move
from games.play import Action, Command, advise, apply_command, change_preferences, game_for


def new_player(**preferences):
    player = Player.objects.create()
    if preferences:
        change_preferences(player, **preferences)
    return player


def reloaded(game):
    return game_for(game.player, game.id)


def logged_moves(game):
    return [Move.parse(each.move) for each in game.events.filter(kind="move")]


def press(game, action, move=None):
    """Apply a command to the game's current board, and return the game as it is then."""
    move = Move.parse(move) if isinstance(move, str) else move
    command = Command(Action(action), uuid4().hex, reloaded(game).version, move)
    return apply_command(game.player, game.id, command)


def make_moves(game, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        game = press(game, "move", move)
    return game


def settled_advice(game, run_jobs):
    """Poll as a browser would, with workers answering, until no more is to come."""
    for _ in range(10):
        advice = advise(reloaded(game))
        if not advice.light.more_to_come:
            return advice
        run_jobs()
    raise AssertionError(f"The light never settled: {advice}")
