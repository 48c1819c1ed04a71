"""A finished game's steps and log, which a job packs into one row a day after the game ends.

Read any game that may be over through `steps_of` and `log_of`. `game.steps` and `game.events` are
empty once it is packed.
"""

from games.packs.reading import Stored, log_of, logged_requests, logs_of, steps_of
from games.packs.writing import UNSETTLED, pack, store_verdicts, unpack

__all__ = [
    "UNSETTLED",
    "Stored",
    "log_of",
    "logged_requests",
    "logs_of",
    "pack",
    "steps_of",
    "store_verdicts",
    "unpack",
]
