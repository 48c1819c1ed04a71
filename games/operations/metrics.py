"""Prometheus metrics. Requests are counted by each server; the rest describe the whole site."""

import os
from collections.abc import Iterator
from contextlib import suppress

from django.db import Error
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from core.jobs import Queue
from core.jobs.backend import Workers, current_backend
from core.jobs.timings import light_job_histogram
from games.engine.verdicts import Verdict
from games.models import CachedVerdict, DailyDeal

MOVE_ROUTES = frozenset({"upload", "move", "undo", "redo", "restart", "rewind", "finish"})
RECENT_SEARCHES = 10_000

_this_process = CollectorRegistry()
_responses = Counter("freecell_responses", "Responses sent", ["status"], registry=_this_process)
_move_seconds = Histogram(
    "freecell_move_seconds",
    "Time to answer a move",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_this_process,
)


def record_request(route: str, status: int, seconds: float) -> None:
    _responses.labels(status).inc()
    if route in MOVE_ROUTES:
        _move_seconds.observe(seconds)


def render_metrics() -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_this_process)
    registry.register(_Site())
    return generate_latest(registry)


class _Site(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _job_metrics()
        with suppress(Error):  # the rest matter most when the database is away
            yield _amber_ratio()
            yield _dailies_ahead()


def _job_metrics() -> Iterator[Metric]:
    backend = current_backend()
    depth = GaugeMetricFamily("freecell_queue_depth", "Jobs waiting", labels=["queue"])
    ready = GaugeMetricFamily("freecell_workers_ready", "1 if jobs are taken", labels=["queue"])
    for queue in Queue:
        ready.add_metric([queue], backend.workers(queue) is Workers.READY)
        if (waiting := backend.depth(queue)) is not None:
            depth.add_metric([queue], waiting)
    within, seconds = light_job_histogram()
    yield from (depth, ready)
    yield HistogramMetricFamily(
        "freecell_verdict_seconds",
        "Time from queueing a light's job to its answer being stored",
        buckets=[(floatToGoString(bound), count) for bound, count in within.items()],  # type: ignore[no-untyped-call]
        sum_value=seconds,
    )


def _amber_ratio() -> Metric:
    latest = CachedVerdict.objects.exclude(verdict="").order_by("-created_at")[:RECENT_SEARCHES]
    verdicts = list(latest.values_list("verdict", flat=True))
    return GaugeMetricFamily(
        "freecell_amber_ratio",
        f"Share of the last {RECENT_SEARCHES} positions searched that are unknown",
        value=verdicts.count(Verdict.UNKNOWN) / max(1, len(verdicts)),
    )


def _dailies_ahead() -> Metric:
    return GaugeMetricFamily(
        "freecell_dailies_ahead",
        "Dailies stored for dates after today, UTC",
        value=DailyDeal.objects.filter(date__gt=timezone.now().date()).count(),
    )
