"""Starting a game and playing it. Each action exported here owns its transaction."""

from games.play.access import game_for, game_in_progress, games_in_progress
from games.play.advice import Advice, Hint, advise, advise_on_opening
from games.play.branches import choose, open_choice
from games.play.commands import Action, Command, apply_command, check_first_command
from games.play.errors import IsDaily, Refused, Stale, WouldAbandon
from games.play.importing import import_game
from games.play.presence import Report, Signal, hear
from games.play.settings import change_preferences
from games.play.starting import start_game
from games.play.uploads import Beginning, Receipt, Upload, take_upload

__all__ = [
    "Action",
    "Advice",
    "Beginning",
    "Command",
    "Hint",
    "IsDaily",
    "Receipt",
    "Refused",
    "Report",
    "Signal",
    "Stale",
    "Upload",
    "WouldAbandon",
    "advise",
    "advise_on_opening",
    "apply_command",
    "change_preferences",
    "check_first_command",
    "choose",
    "game_for",
    "game_in_progress",
    "games_in_progress",
    "hear",
    "import_game",
    "open_choice",
    "start_game",
    "take_upload",
]
