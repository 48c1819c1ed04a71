import os
import time
from datetime import timedelta

from django.conf import settings

from core.jobs import Queue, job
from core.jobs.worker import SECONDS_ALLOWED

SECONDS_ALLOWED[Queue.SLOW] = 1


@job(Queue.MAIL, every=timedelta(seconds=0.2))
def post(mark="scheduled"):
    with (settings.DATA_DIR / "marks").open("a") as marks:
        print(mark, file=marks)


@job(Queue.MAIL)
def tell_pid():
    post(os.getpid())


@job(Queue.SLOW)
def dust(mark):
    post(mark)


@job(Queue.SLOW)
def hang():
    time.sleep(600)


@job(Queue.MAIL)
def wait_for_the_word():
    post("waiting")
    while not (settings.DATA_DIR / "word").exists():
        time.sleep(0.05)
    post("ended")


@job(Queue.LIGHT)
def glow_on_the_word():
    wait_for_the_word()


@job(Queue.LIGHT)
def glow_slowly(mark):
    time.sleep(0.2)
    post(mark)
