"""Profiles, and reporting the name on one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from accounts.listing import listed_players, why_unlisted
from accounts.models import Player
from accounts.players import current_player, ensure_player
from core.limits import HOUR, Allowance
from core.web.addresses import network_of
from games.daily.calendar import month_asked_for
from games.daily.time_zones import day_of
from games.progress.milestones import milestones_of, rank_for
from games.totals import progress_of
from leaderboards import boards
from leaderboards.forms import ReportForm
from leaderboards.moderation import report_name
from leaderboards.ranking import Ranking
from leaderboards.standings import total_standings

REPORTS = Allowance("reports", 120, HOUR)  # by address


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    viewer = current_player(request)
    is_own = viewer is not None and viewer.pk == player_id
    subject = viewer if viewer and is_own else _listed_player(player_id)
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
    return render(request, "leaderboards/profile.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, player_id: int) -> HttpResponse:
    REPORTS.charge(network_of(request))
    subject = _listed_player(player_id)
    if subject.name_hidden or subject == current_player(request):
        return redirect("profile", subject.pk)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        report_name(ensure_player(request), subject, form.cleaned_data["reason"])
        messages.success(request, "Thank you. A moderator will look at the name.")
        return redirect("profile", subject.pk)
    return render(request, "leaderboards/report.html", {"subject": subject, "form": form})


def _listed_player(player_id: int) -> Player:
    return get_object_or_404(listed_players(), pk=player_id)
