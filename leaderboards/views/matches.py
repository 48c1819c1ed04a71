"""The list of a player's matches, and the ways into a new one."""

from collections.abc import Callable
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from accounts.players import current_player, ensure_player
from core.limits import HOUR, Allowance, OverLimit
from core.web import HtmxRequest
from core.web.addresses import network_of
from games.daily.time_zones import day_of
from games.engine.catalogue import Difficulty
from leaderboards.errors import Declined
from leaderboards.forms import ChallengeForm, values_of
from leaderboards.leagues.members import membership_for
from leaderboards.matches import challenges, news
from leaderboards.matches.access import named_seats
from leaderboards.matches.ending import catch_up
from leaderboards.matches.pairing import rated_game_in_progress, start_rated, why_not_rated
from leaderboards.matches.ratings import rating_of
from leaderboards.matches.results import place_of
from leaderboards.matches.stock import OutOfStock, ask_for_stock
from leaderboards.models import Match
from leaderboards.views.shared import dead_link, form_page, known_player, typed_nickname

NEW_MATCHES = Allowance("new-matches", 300, HOUR)  # by address
MATCHES_PER_PAGE = 10


@form_page
def matches(request: HtmxRequest) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            return _with_new_cards(request, _challenge)
        except Declined as declined:
            if request.htmx or "league" in request.POST:
                return _turn_back(request, declined, reverse("matches"))
            problem = str(declined)
    player = current_player(request)
    context = {
        "problem": problem,
        "difficulties": list(Difficulty),
        "new_id": uuid4(),
        "zone": day_of(request).browser_zone,
        "rating": player and rating_of(player),
        **(_matches_of(player, request.GET.get("page")) if player else {}),
    }
    return render(request, "matches/matches.html", context, status=400 if problem else 200)


@form_page
def rated(request: HtmxRequest) -> HttpResponse:
    """Nothing is paired before Start, so nobody can look at an opponent and walk away."""
    player = current_player(request)
    closed = why_not_rated(player)
    if player and (playing := rated_game_in_progress(player)):
        return _go_to(request, reverse("game", args=[playing.game_id]))
    if request.method == "POST" and not closed:
        try:
            return _with_new_cards(request, _rated_game)
        except Declined as declined:
            return _turn_back(request, declined, reverse("rated_game"))
    context = {"closed": closed, "rating": player and rating_of(player)}
    return render(request, "matches/rated.html", context)


@require_POST
def rematch(request: HtmxRequest, match_id: UUID) -> HttpResponse:
    def make(request: HttpRequest) -> str:
        return reverse("match", args=[challenges.rematch(known_player(request), match_id).pk])

    try:
        return _with_new_cards(request, make)
    except Declined as declined:
        return _turn_back(request, declined, reverse("match", args=[match_id]))


@form_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    match = Match.objects.filter(token=token, is_rated=False).first()
    if match is None:
        return dead_link(request)
    player = current_player(request)
    if player and match.seats.filter(player=player).exists():
        return redirect("match", match.pk)
    problem, closed = "", challenges.why_closed_to(player, match)
    if request.method == "POST" and not closed:
        try:
            nickname = typed_nickname(request)
            return redirect(
                "match", challenges.join_match(ensure_player(request), token, nickname).pk
            )
        except Declined as declined:
            problem = str(declined)
    if player and match.league_id:
        news.note_challenge_seen(player, match)
    context = {"match": match, "problem": problem, "closed": closed}
    status = 403 if closed else 400 if problem else 200
    return render(request, "matches/join.html", context, status=status)


@require_safe
@never_cache
def menu_count(request: HttpRequest) -> HttpResponse:
    return render(
        request, "matches/count.html", {"waiting": news.count_news(current_player(request))}
    )


def _challenge(request: HttpRequest) -> str:
    values = values_of(ChallengeForm, request.POST)
    match = challenges.create_challenge(
        ensure_player(request),
        values["difficulty"],
        has_light=values["has_light"],
        nickname=values["nickname"],
        within=values["league"] and membership_for(current_player(request), values["league"]),
        match_id=values["id"],
    )
    return reverse("match", args=[match.pk])


def _rated_game(request: HttpRequest) -> str:
    return reverse("game", args=[start_rated(known_player(request)).game_id])


def _with_new_cards(request: HtmxRequest, make: Callable[[HttpRequest], str]) -> HttpResponse:
    """Go where `make` says. While the stock is empty, a page keeps sending the same form."""
    if NEW_MATCHES.is_spent(network_of(request)):
        raise OverLimit(NEW_MATCHES)
    try:
        url = make(request)
    except OutOfStock:
        context = {"answering": ask_for_stock(), "posted": request.POST.dict()}
        template = "shuffling_state" if request.htmx else "shuffling"
        return render(request, f"matches/{template}.html", context)
    NEW_MATCHES.spend(network_of(request))
    return _go_to(request, url)


def _turn_back(request: HtmxRequest, declined: Declined, url: str) -> HttpResponse:
    messages.error(request, str(declined))
    return _go_to(request, url)


def _go_to(request: HtmxRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _matches_of(player: Player, page_number: str | None) -> dict[str, object]:
    catch_up(Match.objects.filter(pk__in=player.seats.values("match")))
    seats = (
        player.seats.select_related("match__league")
        .prefetch_related(Prefetch("match__seats", named_seats().defer("track")))
        .annotate(is_news=Exists(news.seats_with_news(player).filter(pk=OuterRef("pk"))))
        .defer("track")
        .alias(is_to_play=Q(outcome="", match__ended_at=None))
        .order_by("-is_to_play", "-is_news", "-joined_at")
    )
    page = Paginator(seats, MATCHES_PER_PAGE).get_page(page_number)
    rows = []
    for seat in page:
        everyone = list(seat.match.seats.all())
        others = [other for other in everyone if other != seat]
        rows.append({"seat": seat, "others": others, "place": place_of(seat, everyone)})
    open_to_them = news.league_challenges(player).select_related("league").order_by("-created_at")
    challenged = list(open_to_them[:MATCHES_PER_PAGE])
    has_news = challenged or any(seat.is_news or seat.is_playing for seat in page)
    return {"page": page, "rows": rows, "challenges": challenged, "has_news": has_news}
