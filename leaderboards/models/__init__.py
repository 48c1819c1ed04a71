"""All that is stored about playing with and against others, a module to a topic."""

from leaderboards.models.leagues import League, Membership, Removal, WeekWin
from leaderboards.models.matches import Match, Rating, Seat, Shuffle
from leaderboards.models.participant import Participant
from leaderboards.models.reports import Report
from leaderboards.models.standings import Band, Standing

__all__ = [
    "Band",
    "League",
    "Match",
    "Membership",
    "Participant",
    "Rating",
    "Removal",
    "Report",
    "Seat",
    "Shuffle",
    "Standing",
    "WeekWin",
]
