"""How long lights wait for their workers. Kept in the cache, where any web process can read it."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import inf
from threading import Lock, Timer

from django.core.cache import cache

from core.limits import add_to_count

BOUNDS = (0.025, 0.05, 0.1, 0.2, 0.4, 1.0, 3.0, 10.0, inf)
_BUCKET_KEYS = [f"light-jobs:up-to:{bound}" for bound in BOUNDS]
_TOTAL_KEY = "light-jobs:milliseconds"
SHARE_AFTER_SECONDS = 1.0

_lock = Lock()
_unshared: Counter[str] = Counter()


def record_light_job(seconds: float) -> None:
    """It reaches the cache a moment later, with all others since, which spares jobs the calls."""
    seconds = max(0.0, seconds)  # two machines' clocks may differ
    with _lock:
        if not _unshared:
            timer = Timer(SHARE_AFTER_SECONDS, _share)
            timer.daemon = True
            timer.start()
        _unshared[_BUCKET_KEYS[bisect_left(BOUNDS, seconds)]] += 1
        _unshared[_TOTAL_KEY] += round(seconds * 1000)


def _share() -> None:
    with _lock:
        counts = dict(_unshared)
        _unshared.clear()
    for key, count in counts.items():
        add_to_count(key, count, lifetime=None)


def light_job_histogram() -> tuple[dict[float, int], float]:
    """How many jobs were done within each bound, and the seconds that they all took."""
    _share()
    counts = cache.get_many([*_BUCKET_KEYS, _TOTAL_KEY])
    within = accumulate(counts.get(key, 0) for key in _BUCKET_KEYS)
    return dict(zip(BOUNDS, within, strict=True)), counts.get(_TOTAL_KEY, 0) / 1000
