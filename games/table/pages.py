"""The ways to the table."""

from dataclasses import asdict
from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.players import current_player, preferences_of
from accounts.preferences import Preferences
from games.daily.days import open_dailies
from games.deals import random_deal
from games.engine.catalogue import Difficulty
from games.engine.deals import parse_deal_number
from games.models import Game
from games.play import game_for, game_in_progress, games_in_progress, open_choice
from games.progress.views import up_to_date_player
from games.table import looking
from games.table.daily import divert_open_daily
from games.table.forms import NewDealForm
from games.table.scene import Scene, looked_at
from games.table.snapshots import is_stored, snapshot_of


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if latest := next(iter(games_in_progress(up_to_date_player(request))), None):
        is_shown_here = latest.kind == Game.Kind.ORDINARY
        return _table(request, latest) if is_shown_here else redirect("game", latest.id)
    number = looking.remembered_or_random(request)
    response = _table(request, looked_at(number))
    looking.remember(request, response, number)
    return response


@require_safe
@never_cache
def deal(request: HttpRequest, number: str) -> HttpResponse:
    try:
        asked_for = parse_deal_number(number)
    except ValueError as error:
        return _no_such_deal(request, str(error), HTTPStatus.NOT_FOUND)
    if (diversion := divert_open_daily(request, asked_for)) is not None:
        return diversion
    current = game_in_progress(current_player(request))
    if current and current.deal_number == asked_for:
        return _table(request, current)
    return _table(request, looked_at(asked_for))


@require_safe
@never_cache
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _table(request, game_for(current_player(request), game_id))


@require_safe
@never_cache
def new_deal(request: HttpRequest) -> HttpResponse:
    """Go to the deal with a typed number, or to a random one."""
    form = NewDealForm(request.GET)
    is_in_place = "HX-Request" in request.headers
    if not form.is_valid():
        problem = str(next(iter(form.errors.values()))[0])
        if is_in_place:
            # htmx would not show an answer with an error's status.
            return render(request, "table/number_problem.html", {"problem": problem})
        return _no_such_deal(request, problem, HTTPStatus.BAD_REQUEST)
    number = form.cleaned_data["number"]
    number = number or random_deal(form.cleaned_data["difficulty"], avoid=open_dailies())
    url = reverse("deal", args=[number])
    return HttpResponseClientRedirect(url) if is_in_place else redirect(url)


def offline_table() -> str:
    """The table that a browser keeps. It is nobody's: its script lays out the device's game."""
    context = _context(looked_at(1), Preferences())
    return render_to_string("table/page.html", context | {"preferences": Preferences()})


def _table(request: HttpRequest, shown: Game) -> HttpResponse:
    player = current_player(request)
    if is_stored(shown) and open_choice(player):
        return redirect("choose_branch")
    others = [game for game in games_in_progress(player) if game != shown]
    context = _context(shown, preferences_of(request))
    context["elsewhere"] = others[0] if others and not shown.is_won else None
    context["seat"] = {
        "isMember": request.user.is_authenticated,
        "settings": asdict(preferences_of(request)),
        "game": snapshot_of(shown),
    }
    return render(request, "table/page.html", context)


def _context(shown: Game, preferences: Preferences) -> dict[str, object]:
    return {"scene": Scene.of(shown, preferences), "difficulties": list(Difficulty)}


def _no_such_deal(request: HttpRequest, problem: str, status: HTTPStatus) -> HttpResponse:
    return render(request, "table/no_such_deal.html", {"problem": problem}, status=status)
