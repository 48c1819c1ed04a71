"""Prometheus metrics. Requests are counted by each server; the rest describe the whole site."""

import os
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.utils.module_loading import import_string
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from core.jobs import Queue
from core.jobs.backend import Workers, current_backend
from core.jobs.timings import light_job_histogram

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
    if route in settings.MOVE_ROUTES:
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
            yield from (import_string(path)() for path in settings.METRICS)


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
