from datetime import timedelta

from core.jobs import Queue, job
from games.daily.days import coming_dates, deal_of


@job(Queue.SLOW, every=timedelta(hours=1))
def store_coming_dailies() -> None:
    for day in coming_dates():
        deal_of(day)
