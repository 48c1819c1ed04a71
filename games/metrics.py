"""What /metrics says about searches and dailies. `settings.METRICS` lists these."""

from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily, Metric

from games.engine.verdicts import Verdict
from games.models import CachedVerdict, DailyDeal

RECENT_SEARCHES = 10_000


def amber_ratio() -> Metric:
    latest = CachedVerdict.objects.exclude(verdict="").order_by("-created_at")[:RECENT_SEARCHES]
    verdicts = list(latest.values_list("verdict", flat=True))
    return GaugeMetricFamily(
        "freecell_amber_ratio",
        f"Share of the last {RECENT_SEARCHES} positions searched that are unknown",
        value=verdicts.count(Verdict.UNKNOWN) / max(1, len(verdicts)),
    )


def dailies_ahead() -> Metric:
    return GaugeMetricFamily(
        "freecell_dailies_ahead",
        "Dailies stored for dates after today, UTC",
        value=DailyDeal.objects.filter(date__gt=timezone.now().date()).count(),
    )
