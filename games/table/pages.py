"""The pages that show the table, or lead to it."""

from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.players import current_player, preferences_of
from accounts.preferences import Preferences
from core.limits import HOUR, Allowance
from core.web import HtmxRequest
from core.web.addresses import network_of
from games.card_words import worded
from games.daily.attempts import up_to_date_player
from games.daily.deals import open_dailies
from games.daily.secrecy import daily_to_play_instead
from games.deals import random_deal
from games.engine.catalogue import Difficulty
from games.engine.deals import parse_deal_number
from games.models import Game
from games.play import (
    advise,
    choose,
    game_for,
    game_in_progress,
    games_in_progress,
    open_choice,
    start_game,
)
from games.progress.next_deal import remember_choice
from games.seen import how_seen
from games.table.forms import ChoiceForm, NewDealForm
from games.table.scene import Scene
from games.table.snapshots import snapshot_of
from games.table.unsaved_games import (
    front_page_deal,
    remember_deal,
    unsaved_game,
)

DEALS = Allowance("deals", 3_000, HOUR)  # by address
# The view that shows a kind of game, where a higher layer has its own way to.
OWN_TABLES: dict[str, Callable[[HttpRequest, Game], HttpResponse]] = {}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = up_to_date_player(request)
    if latest := next(iter(games_in_progress(player)), None):
        is_shown_here = latest.terms.is_on_front_page
        return _table(request, latest) if is_shown_here else redirect("game", latest.id)
    number = front_page_deal(request)
    response = _table(request, unsaved_game(player, number))
    remember_deal(request, response, number)
    return response


@require_safe
@never_cache
def deal(request: HttpRequest, number: str) -> HttpResponse:
    DEALS.charge(network_of(request))
    try:
        asked_for = parse_deal_number(number)
    except ValueError as error:
        return _no_such_deal(request, worded(error), HTTPStatus.NOT_FOUND)
    if day := daily_to_play_instead(request, asked_for):
        return redirect("daily_on", day)
    player = current_player(request)
    current = game_in_progress(player)
    if current and current.deal_number == asked_for:
        return _table(request, current)
    return _table(request, unsaved_game(player, asked_for))


@require_safe
@never_cache
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _table(request, game_for(current_player(request), game_id))


@require_safe
@never_cache
def new_deal(request: HtmxRequest) -> HttpResponse:
    """Go to the deal with a typed number, or to a random one."""
    form = NewDealForm(request.GET)
    if not form.is_valid():
        problem = str(next(iter(form.errors.values()))[0])
        if request.htmx:
            # htmx would not show an answer with an error's status.
            return render(request, "table/number_problem.html", {"problem": problem})
        return _no_such_deal(request, problem, HTTPStatus.BAD_REQUEST)
    typed = form.cleaned_data["number"]
    difficulty = None if typed else form.cleaned_data["difficulty"]
    number = typed or random_deal(difficulty, avoid=open_dailies())
    url = reverse("deal", args=[number])
    response = HttpResponseClientRedirect(url) if request.htmx else redirect(url)
    remember_choice(request, response, number, difficulty)
    return response


@require_POST
def play_again(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Restart, for a game that is over: a fresh attempt at the same cards."""
    game = game_for(current_player(request), game_id)
    if game.terms.is_match:
        return HttpResponseClientRedirect(reverse("match_of_game", args=[game.id]))
    if game.deal_number:
        return HttpResponseClientRedirect(reverse("deal", args=[game.deal_number]))
    fresh = game if game.is_playing else start_game(game.player, game.opening)
    return HttpResponseClientRedirect(reverse("game", args=[fresh.id]))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose_branch(request: HttpRequest) -> HttpResponse:
    """Asks which game to go on with, after offline moves met newer ones."""
    player, form = up_to_date_player(request), ChoiceForm(request.POST)
    if player and form.is_valid():
        offline, kept = form.cleaned_data["offline"], form.cleaned_data["game"]
        if game := choose(player, offline, keep_offline=kept == offline):
            return redirect("game", game.id)
        messages.info(request, gettext("That choice had already been settled."))
        return redirect("home")
    if choice := open_choice(player):
        return render(request, "table/choose.html", {"choice": choice})
    return redirect("home")


def offline_table() -> str:
    """The table among the offline pages. It has no player: its script lays out a copy's game."""
    context = _context(unsaved_game(None, 1))
    return render_to_string("table/page.html", context | {"preferences": Preferences()})


def table_context(request: HttpRequest, shown: Game) -> dict[str, object]:
    """What table/page.html needs."""
    context = _context(shown)  # First, as the advice can charge a hint.
    context["seat"] = {
        "isMember": request.user.is_authenticated,
        "settings": asdict(preferences_of(request)),
        "game": snapshot_of(shown),
    }
    return context


def _table(request: HttpRequest, shown: Game) -> HttpResponse:
    if own_table := OWN_TABLES.get(shown.kind):
        return own_table(request, shown)
    player = current_player(request)
    if shown.is_stored and open_choice(player):
        return redirect("choose_branch")
    others = [game for game in games_in_progress(player) if game != shown]
    others.sort(key=lambda game: not game.terms.is_match)  # Its clock is running.
    context = table_context(request, shown)
    context["elsewhere"] = others[0] if others and not shown.is_won else None
    context["is_seen"] = shown.is_playing and how_seen(shown)
    return render(request, "table/page.html", context)


def _context(shown: Game) -> dict[str, object]:
    return {"scene": Scene(shown, advise(shown)), "difficulties": list(Difficulty)}


def _no_such_deal(request: HttpRequest, problem: str, status: HTTPStatus) -> HttpResponse:
    return render(request, "table/no_such_deal.html", {"problem": problem}, status=status)
