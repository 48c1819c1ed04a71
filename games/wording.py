"""Times, points, stars and reasons, as players read them. Templates load it as `wording`."""

from datetime import datetime
from math import ceil

from django import template
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from core.languages.formats import number
from core.web.tags import icon
from games.engine.catalogue import Difficulty
from games.models import Game, Seen

WHY_UNRANKED: dict[str, Promise] = {
    Game.Unranked.BEGUN_OFFLINE: gettext_lazy(
        "This game was begun offline. It counts for your statistics and stars, but not for the "
        "deal’s leaderboard or a best time."
    ),
    Game.Unranked.LATE_DAILY: gettext_lazy(
        "These moves arrived after the daily deal’s time had run out, so the game is kept as "
        "practice. It counts for neither your daily streak nor a leaderboard."
    ),
    Game.Unranked.ALREADY_LEFT: gettext_lazy(
        "You had left this game on another device. It counts for your statistics and stars, but "
        "not for the deal’s leaderboard or a best time."
    ),
    Game.Unranked.DOUBTFUL: gettext_lazy(
        "The moves count, but their timing could not be accepted, so this game is on no "
        "leaderboard and sets no best time."
    ),
}
WHY_SEEN: dict[str, Promise] = {
    Seen.SOLVER: gettext_lazy("You had seen this deal’s solution on the solver page."),
    Seen.REVIEW: gettext_lazy("You had opened a review of this deal."),
    Seen.PASTED: gettext_lazy("You had played or imported this deal as a pasted board."),
    Seen.HINT: gettext_lazy("You had taken a hint on this deal in another game."),
}
_DIFFICULTIES: dict[str, Promise] = {
    Difficulty.EASY: pgettext_lazy("difficulty", "Easy"),
    Difficulty.MEDIUM: pgettext_lazy("difficulty", "Medium"),
    Difficulty.HARD: pgettext_lazy("difficulty", "Hard"),
    Difficulty.EXPERT: pgettext_lazy("difficulty", "Expert"),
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
    return f"{clock_time(tenths // 10)}{get_format('DECIMAL_SEPARATOR')}{tenths % 10}"


@register.filter
def seconds_until(moment: datetime) -> int:
    return max(0, ceil((moment - timezone.now()).total_seconds()))


@register.simple_tag
def countdown(until: datetime, reload: bool = False) -> SafeString:
    """For js/daily/countdown.js. As a tag, it can be a value in a translated sentence."""
    seconds = seconds_until(until)
    return format_html(
        '<daily-countdown class="number" data-seconds="{}"{} role="timer">{}</daily-countdown>',
        seconds,
        " data-reload" if reload else "",
        clock_time(seconds),
    )


@register.filter
def signed(points: int) -> str:
    return ("+" if points > 0 else "−") + number(abs(points)) if points else "0"


@register.filter
def against_par(moves_over: int) -> str:
    """A win's moves, compared with its deal's par.

    >>> against_par(3), against_par(0), against_par(-2)
    ('3 over par', 'On par', '2 under par')
    """
    if not moves_over:
        # Translators: A win took exactly as many moves as par.
        return gettext("On par")
    moves = abs(moves_over)
    if moves_over > 0:
        # Translators: So many moves more than par.
        text = ngettext("%(count)s over par", "%(count)s over par", moves)
    else:
        # Translators: So many moves fewer than par.
        text = ngettext("%(count)s under par", "%(count)s under par", moves)
    return text % {"count": number(moves)}


@register.filter
def difficulty_name(difficulty: str | None) -> str:
    return str(_DIFFICULTIES[difficulty]) if difficulty else ""


@register.filter
def why_unranked(reason: str) -> str:
    return str(WHY_UNRANKED[reason])


@register.filter
def why_seen(how: str) -> str:
    return str(WHY_SEEN[how])


@register.filter
def stars_in_words(earned: int) -> str:
    return ngettext("%(count)s of 3 stars", "%(count)s of 3 stars", earned) % {"count": earned}


@register.simple_tag
def stars(earned: int) -> SafeString:
    """Three stars, of which the first `earned` are filled."""
    return format_html(
        '<span class="stars" role="img" aria-label="{}"><span class="earned">{}</span>{}</span>',
        stars_in_words(earned),
        mark_safe(icon("star") * earned),
        mark_safe(icon("star") * (3 - earned)),
    )
