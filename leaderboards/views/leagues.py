"""The pages of leagues."""

from uuid import UUID, uuid4

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player, ensure_player
from core.limits import HOUR, Allowance
from core.web.addresses import network_of
from games.daily.time_zones import day_of
from games.engine.catalogue import Difficulty
from leaderboards.errors import Declined
from leaderboards.forms import LeagueForm, values_of
from leaderboards.leagues import members
from leaderboards.leagues.members import members_of, membership_for
from leaderboards.leagues.tables import Tables
from leaderboards.leagues.weeks import catch_up
from leaderboards.matches.news import league_challenges
from leaderboards.models import League
from leaderboards.views.shared import (
    NICKNAMES,
    action,
    dead_link,
    form_page,
    invitation,
    known_player,
    tells_the_removed,
    typed_nickname,
)

NEW_LEAGUES = Allowance("new-leagues", 120, HOUR)  # by address
CHALLENGES_SHOWN = 10


@form_page
def leagues(request: HttpRequest) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            return redirect("league", _create(request).pk)
        except Declined as declined:
            problem = str(declined)
    player = current_player(request)
    mine = League.objects.filter(pk__in=player.memberships.values("league") if player else [])
    context = {
        "leagues": mine.annotate(size=Count("members")).order_by("name"),
        "new_id": uuid4(),
        "problem": problem,
    }
    return render(request, "leagues/leagues.html", context, status=400 if problem else 200)


@require_safe
@never_cache
@tells_the_removed
def league(request: HttpRequest, league_id: UUID) -> HttpResponse:
    player = known_player(request)
    mine, today = membership_for(player, league_id), day_of(request)
    catch_up(mine.league)
    tables = Tables(mine.league, today.date)
    rows = tables.today()
    open_seats = player.seats.filter(match__league=league_id, match__closes_at__gt=timezone.now())
    context = {
        "league": mine.league,
        "mine": mine,
        "day": today,
        "tables": tables,
        "today": rows,
        "my_state": next((row.line.state for row in rows if row.line.member == mine), ""),
        "invitation": invitation(request, "join_league", mine.league.token),
        "challenges": league_challenges(player)
        .filter(league=league_id)
        .order_by("-created_at")[:CHALLENGES_SHOWN],
        "seats": open_seats.select_related("match").order_by("-joined_at")[:CHALLENGES_SHOWN],
        "difficulties": list(Difficulty),
        "new_id": uuid4(),
    }
    return render(request, "leagues/league.html", context)


@form_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    found, player = League.objects.filter(token=token).first(), current_player(request)
    if found is None:
        return dead_link(request)
    if player and found.members.filter(player=player).exists():
        return redirect("league", found.pk)
    problem, closed = "", members.why_closed_to(player, found)
    if request.method == "POST" and not closed:
        try:
            nickname = typed_nickname(request)
            return redirect(
                "league", members.join_league(ensure_player(request), token, nickname).pk
            )
        except Declined as declined:
            problem = str(declined)
    context = {"league": found, "problem": problem, "closed": closed}
    status = 403 if closed else 400 if problem else 200
    return render(request, "leagues/join.html", context, status=status)


@form_page
@tells_the_removed
def member_list(request: HttpRequest, league_id: UUID) -> HttpResponse:
    """Also takes a new nickname, or from the owner a new name."""
    player, problems = known_player(request), {}
    mine = membership_for(player, league_id)
    if request.method == "POST":
        field = "name" if "name" in request.POST else "nickname"
        try:
            if field == "name":
                NICKNAMES.charge(network_of(request))
                members.rename_league(
                    player, league_id, values_of(LeagueForm, request.POST)["name"]
                )
            else:
                members.change_nickname(player, league_id, typed_nickname(request))
        except Declined as declined:
            problems[field] = str(declined)
        else:
            messages.success(request, gettext("The name is saved."))
            return redirect("league_members", league_id)
    context = {
        "league": mine.league,
        "mine": mine,
        "members": members_of(mine.league),
        "problems": problems,
    }
    return render(request, "leagues/members.html", context, status=400 if problems else 200)


@form_page
def change(request: HttpRequest, league_id: UUID, what: str, number: int = 0) -> HttpResponse:
    """Asks first, because none of these can be taken back."""
    mine = membership_for(current_player(request), league_id)
    if request.method == "POST":
        return _carry_out(request, league_id=league_id, what=what, number=number)
    others = members_of(mine.league).exclude(pk=mine.pk)
    other = others.filter(number=number).first() if number else others.first()
    if (number and other is None) or not (mine.is_owner or what == "leave"):
        return redirect("league_members", league_id)
    context = {"league": mine.league, "mine": mine, "what": what, "other": other}
    return render(request, "leagues/confirm.html", context)


@action("league_members")
def _carry_out(request: HttpRequest, league_id: UUID, what: str, number: int) -> HttpResponse:
    player = known_player(request)
    match what:
        case "leave":
            members.leave_league(player, league_id)
            messages.success(request, gettext("You have left the league."))
            return redirect("leagues")
        case "delete":
            members.delete_league(player, league_id)
            messages.success(request, gettext("The league is deleted."))
            return redirect("leagues")
        case "replace_link":
            members.replace_link(player, league_id)
            messages.success(
                request, gettext("The league has a new link. The old one no longer works.")
            )
            return redirect("league", league_id)
        case "remove":
            members.remove_member(player, league_id, number)
            messages.success(request, gettext("The member is removed."))
        case "hand_over":
            members.hand_over(player, league_id, number)
            messages.success(request, gettext("The league has a new owner."))
    return redirect("league_members", league_id)


def _create(request: HttpRequest) -> League:
    NEW_LEAGUES.charge(network_of(request))
    values, today = values_of(LeagueForm, request.POST), day_of(request).date
    return members.create_league(
        ensure_player(request), values["name"], values["nickname"], today, values["id"]
    )
