"""All that is stored about play, a module to a topic."""

from games.models.daily import DailyDeal, DailyEntry, ForgivenDate, PlayerZone
from games.models.deal import Deal
from games.models.game import Event, Game, Step
from games.models.learning import Puzzle, Review, ReviewedStep
from games.models.pack import Pack
from games.models.progress import Progress, Result
from games.models.reminder import Reminder
from games.models.sighting import Seen, Sighting
from games.models.verdict import Assessed, CachedVerdict

__all__ = [
    "Assessed",
    "CachedVerdict",
    "DailyDeal",
    "DailyEntry",
    "Deal",
    "Event",
    "ForgivenDate",
    "Game",
    "Pack",
    "PlayerZone",
    "Progress",
    "Puzzle",
    "Reminder",
    "Result",
    "Review",
    "ReviewedStep",
    "Seen",
    "Sighting",
    "Step",
]
