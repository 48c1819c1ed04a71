"""Template filters for times, points and ranks."""

from datetime import datetime
from math import ceil

from django import template
from django.utils import timezone

from games.progress.wording import WHY_UNRANKED, clock_time

register = template.Library()

register.filter(clock_time)


@register.filter
def seconds_until(moment: datetime) -> int:
    return max(0, ceil((moment - timezone.now()).total_seconds()))


@register.filter
def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−") if points else "0"


@register.filter
def why_unranked(reason: str) -> str:
    return WHY_UNRANKED[reason]
