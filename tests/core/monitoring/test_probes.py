from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from core.jobs import enqueue
from core.jobs.timings import record_light_job
from games.light.jobs import check_opening
from games.models import CachedVerdict, DailyDeal

pytestmark = pytest.mark.django_db
QUEUES = ("light", "slow", "mail")


def test_health_reports_workers_without_depending_on_them(client, jobs):
    assert client.get("/healthz").json()["workers"] == dict.fromkeys(QUEUES, "ready")
    jobs.reachable = False
    response = client.get("/healthz", headers={"Host": "192.0.2.7:8000"})
    assert response.status_code == 200
    assert response.json() == {"database": True, "workers": dict.fromkeys(QUEUES, "absent")}


@pytest.mark.both_ways
def test_a_read_only_database_is_not_healthy(client):
    on_sqlite = connection.vendor == "sqlite"
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = 1" if on_sqlite else "SET TRANSACTION READ ONLY")
        response = client.get("/healthz")
        if on_sqlite:
            cursor.execute("PRAGMA query_only = 0")
    assert (response.status_code, response.json()["database"]) == (503, False)


@pytest.mark.parametrize(
    ("token", "offered"), [("", ""), ("", "Bearer "), ("right", ""), ("right", "Bearer wröng")]
)
def test_metrics_are_not_public(client, settings, token, offered):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": offered}).status_code == 404


def test_metrics_describe_the_site(client, settings):
    settings.METRICS_TOKEN = "right"
    enqueue(check_opening, 1, True, 0)
    record_light_job(0.03)
    record_light_job(2)
    for key, verdict in enumerate(["unknown", "winnable", "winnable", "lost", ""]):
        CachedVerdict.objects.create(key=key, verdict=verdict)
    for days in range(-1, 3):
        DailyDeal.objects.create(date=timezone.now().date() + timedelta(days), deal_number=1)

    text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text

    values = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert values["freecell_queue_depth", "light"] == 1
    assert values["freecell_queue_depth", "slow"] == 0
    assert values["freecell_verdict_seconds_bucket", "0.025"] == 0
    assert values["freecell_verdict_seconds_bucket", "0.05"] == 1
    assert values["freecell_verdict_seconds_bucket", "+Inf"] == 2
    assert values["freecell_verdict_seconds_sum",] == 2.03
    assert values["freecell_amber_ratio",] == 0.25
    assert values["freecell_dailies_ahead",] == 2
