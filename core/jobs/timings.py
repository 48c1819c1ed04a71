"""How long lights wait for their workers. Kept in the cache, where any web process can read it."""

from bisect import bisect_left
from itertools import accumulate
from math import inf

from django.core.cache import cache

from core.limits import add_to_count

BOUNDS = (0.025, 0.05, 0.1, 0.2, 0.4, 1.0, 3.0, 10.0, inf)
_BUCKET_KEYS = [f"light-jobs:up-to:{bound}" for bound in BOUNDS]
_TOTAL_KEY = "light-jobs:milliseconds"


def record_light_job(seconds: float) -> None:
    seconds = max(0.0, seconds)  # two machines' clocks may differ
    add_to_count(_BUCKET_KEYS[bisect_left(BOUNDS, seconds)], 1, lifetime=None)
    add_to_count(_TOTAL_KEY, round(seconds * 1000), lifetime=None)


def light_job_histogram() -> tuple[dict[float, int], float]:
    """How many jobs were done within each bound, and the seconds that they all took."""
    counts = cache.get_many([*_BUCKET_KEYS, _TOTAL_KEY])
    within = accumulate(counts.get(key, 0) for key in _BUCKET_KEYS)
    return dict(zip(BOUNDS, within, strict=True)), counts.get(_TOTAL_KEY, 0) / 1000
