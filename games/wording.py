"""Times, points, stars and reasons, as players read them. Templates load it as `wording`."""

from datetime import datetime
from math import ceil

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from core.web.tags import icon
from games.models import Game, Seen

WHY_UNRANKED: dict[str, str] = {
    Game.Unranked.BEGUN_OFFLINE: (
        "This game was begun offline. It counts for your statistics and stars, but not for the "
        "deal’s leaderboard or a best time."
    ),
    Game.Unranked.LATE_DAILY: (
        "These moves arrived after the daily deal’s time had run out, so the game is kept as "
        "practice. It counts for neither your daily streak nor a leaderboard."
    ),
    Game.Unranked.ALREADY_LEFT: (
        "You had left this game on another device. It counts for your statistics and stars, but "
        "not for the deal’s leaderboard or a best time."
    ),
    Game.Unranked.DOUBTFUL: (
        "The moves count, but their timing could not be accepted, so this game is on no "
        "leaderboard and sets no best time."
    ),
}
WHY_SEEN: dict[str, str] = {
    Seen.SOLVER: "You had seen this deal’s solution on the solver page.",
    Seen.REVIEW: "You had opened a review of this deal.",
    Seen.PASTED: "You had played or imported this deal as a pasted board.",
    Seen.HINT: "You had taken a hint on this deal in another game.",
}

register = template.Library()


@register.filter
def clock_time(seconds: float) -> str:
    """A span as a clock shows it.

    >>> clock_time(65), clock_time(3725)
    ('1:05', '1:02:05')
    """
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


@register.filter
def race_time(tenths: int) -> str:
    """Tenths of a second, as a stopwatch shows them.

    >>> race_time(654)
    '1:05.4'
    """
    return f"{clock_time(tenths // 10)}.{tenths % 10}"


@register.filter
def seconds_until(moment: datetime) -> int:
    return max(0, ceil((moment - timezone.now()).total_seconds()))


@register.filter
def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−") if points else "0"


@register.filter
def against_par(moves_over: int) -> str:
    """A win's moves, compared with its deal's par.

    >>> against_par(3), against_par(0), against_par(-2)
    ('3 over par', 'On par', '2 under par')
    """
    if not moves_over:
        return "On par"
    return f"{moves_over:,} over par" if moves_over > 0 else f"{-moves_over:,} under par"


@register.filter
def why_unranked(reason: str) -> str:
    return WHY_UNRANKED[reason]


@register.filter
def why_seen(how: str) -> str:
    return WHY_SEEN[how]


@register.simple_tag
def stars(earned: int) -> SafeString:
    """Three stars, of which the first `earned` are filled."""
    return format_html(
        '<span class="stars" role="img" aria-label="{} of 3 stars">'
        '<span class="earned">{}</span>{}</span>',
        earned,
        mark_safe(icon("star") * earned),
        mark_safe(icon("star") * (3 - earned)),
    )
