from datetime import timedelta

from django.conf import settings

from core.jobs import Queue, job


@job(Queue.MAIL, every=timedelta(seconds=0.2))
def post(mark="scheduled"):
    with (settings.DATA_DIR / "marks").open("a") as marks:
        print(mark, file=marks)
