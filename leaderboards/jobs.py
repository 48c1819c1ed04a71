from datetime import date, timedelta

from core.jobs import Queue, job
from games.progress.streaks import refresh_streaks_around
from leaderboards.upkeep import sweep_lapsed


@job(Queue.SLOW, every=timedelta(minutes=10))
def sweep_lapsed_standings() -> None:
    sweep_lapsed()


@job(Queue.SLOW)
def recount_streaks_around(day: str) -> None:
    refresh_streaks_around(date.fromisoformat(day))
