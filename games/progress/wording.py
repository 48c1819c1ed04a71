"""Spans of time and reasons, as players read them."""

from games.models import Game

WHY_UNRANKED: dict[str, str] = {
    Game.Unranked.BEGUN_OFFLINE: (
        "This game was begun offline. It counts for your statistics and stars, but not for the "
        "deal’s leaderboard or a best time."
    ),
    Game.Unranked.LATE_DAILY: (
        "These moves arrived after the daily deal’s time had run out, so the game is kept as "
        "practice. It counts for neither your daily streak nor a leaderboard."
    ),
    Game.Unranked.ALREADY_LEFT: (
        "You had left this game on another device. It counts for your statistics and stars, but "
        "not for the deal’s leaderboard or a best time."
    ),
    Game.Unranked.DOUBTFUL: (
        "The moves count, but their timing could not be accepted, so this game is on no "
        "leaderboard and sets no best time."
    ),
}


def clock_time(seconds: float) -> str:
    """A span as a clock shows it.

    >>> clock_time(65), clock_time(3725)
    ('1:05', '1:02:05')
    """
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
