"""Profiles."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.listing import listed_players, why_unlisted
from accounts.models import Player
from accounts.players import current_player
from games.daily.calendar import month_asked_for
from games.daily.time_zones import day_of
from games.progress.milestones import milestones_of, rank_for
from games.totals import progress_of
from leaderboards import boards
from leaderboards.charts import rating_chart, rating_history
from leaderboards.matches.ratings import rating_of
from leaderboards.ranking import Ranking
from leaderboards.standings import rating_standings, total_standings


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    viewer = current_player(request)
    is_own = viewer is not None and viewer.pk == player_id
    subject = viewer if viewer and is_own else get_object_or_404(listed_players(), pk=player_id)
    progress = progress_of(subject)
    today = day_of(request)
    context = {
        "subject": subject,
        "is_own": is_own,
        "unlisted": why_unlisted(subject) if is_own else None,
        "progress": progress,
        "rank": rank_for(progress.table_solved),
        "places": {
            standing.board.replace("-", "_"): Ranking(boards.TOTALS[standing.board]).rank_of(
                standing
            )
            for standing in total_standings(progress, timezone.now())
            if standing.board in boards.TOTALS
        },
        "milestones": milestones_of(progress),
        "month": month_asked_for(request, subject, today.date, today.date),
        "zone": today.browser_zone,
    }
    return render(request, "leaderboards/profile.html", context | _rating_of(subject))


def _rating_of(subject: Player) -> dict[str, object]:
    history = rating_history(subject)
    if not history:
        return {}
    rating = rating_of(subject)
    standings = rating_standings([rating], timezone.now())
    return {
        "rating": rating,
        "rating_place": Ranking(boards.RATING).rank_of(standings[0]) if standings else None,
        "rating_chart": rating_chart(history),
        "rating_history": history,
    }
