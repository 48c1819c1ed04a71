"""Reporting a display name, a nickname or a league's name."""

from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from accounts.listing import listed_players
from accounts.models import Player
from accounts.players import current_player, ensure_player
from core.limits import HOUR, Allowance
from core.web.addresses import network_of
from leaderboards.forms import ReportForm
from leaderboards.leagues.members import members_of, membership_for
from leaderboards.matches.access import seat_for, seats_of
from leaderboards.models import League, Participant
from leaderboards.moderation import report_name
from leaderboards.views.shared import View, form_page

REPORTS = Allowance("reports", 120, HOUR)  # by address


def _report_page(view: View) -> View:
    @wraps(view)
    def counted(request: HttpRequest, **parts: object) -> HttpResponse:
        REPORTS.charge(network_of(request))
        return view(request, **parts)

    return form_page(counted)


@_report_page
def display_name(request: HttpRequest, player_id: int) -> HttpResponse:
    subject = get_object_or_404(listed_players(), pk=player_id)
    name = "" if subject.name_hidden else subject.display_name
    return _report(request, subject, name, reverse("profile", args=[subject.pk]))


@_report_page
def league_name(request: HttpRequest, league_id: UUID) -> HttpResponse:
    league = membership_for(current_player(request), league_id).league
    owner, name = members_of(league).get(is_owner=True), "" if league.name_hidden else league.name
    return _report(request, owner.player, name, reverse("league_members", args=[league_id]), league)


@_report_page
def league_member(request: HttpRequest, league_id: UUID, number: int) -> HttpResponse:
    league = membership_for(current_player(request), league_id).league
    member = members_of(league).filter(number=number).first()
    return _report_nickname(request, member, reverse("league_members", args=[league_id]))


@_report_page
def match_player(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    seat_for(current_player(request), match_id)
    seat = next((seat for seat in seats_of(match_id) if seat.number == number), None)
    return _report_nickname(request, seat, reverse("match", args=[match_id]))


def _report_nickname(request: HttpRequest, who: Participant | None, back: str) -> HttpResponse:
    return _report(request, who.player, who.chosen_name, back) if who else redirect(back)


def _report(
    request: HttpRequest, subject: Player | None, name: str, back: str, league: League | None = None
) -> HttpResponse:
    if subject is None or not name or subject == current_player(request):
        return redirect(back)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        report_name(ensure_player(request), subject, form.cleaned_data["reason"], name, league)
        messages.success(request, gettext("Thank you. A moderator will look at the name."))
        return redirect(back)
    return render(request, "leaderboards/report.html", {"name": name, "back": back, "form": form})
