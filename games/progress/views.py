from datetime import date
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseStopPolling

from accounts.models import Player
from accounts.players import current_player
from core.jobs import workers_answer
from games.daily.calendar import Month, month_of
from games.daily.today import day_of
from games.models import Game
from games.progress.deal_table import table_of
from games.progress.expiry import expire_dailies_of
from games.progress.history import FILTERS, chart_of, games_of
from games.progress.milestones import milestones_of
from games.progress.ranks import next_rank, rank_for
from games.progress.summary import summary_for
from games.progress.totals import progress_of, take_account_note
from games.progress.unlocks import looks_in, next_unlock

GAMES_PER_PAGE = 25


@require_safe
@never_cache
def deal_table(request: HttpRequest) -> HttpResponse:
    player, day = up_to_date_player(request), day_of(request)
    progress = progress_of(player)
    deals = table_of(player)
    context = {
        "day": day,
        "progress": progress,
        "deals": deals,
        "first_unsolved": next((deal for deal in deals if not deal.stars), None),
        "table_stars": sum(deal.stars for deal in deals),
        "rank": rank_for(progress.table_solved),
        "next_rank": next_rank(progress.table_solved),
        "next_unlock": next_unlock(progress),
        "month": month_asked_for(request, player, day.date, day.date),
    }
    return render(request, "progress/deal_table.html", context)


@require_safe
@never_cache
def stats(request: HttpRequest) -> HttpResponse:
    player, day = up_to_date_player(request), day_of(request)
    progress = progress_of(player)
    context = {
        "day": day,
        "progress": progress,
        "rank": rank_for(progress.table_solved),
        "chart": chart_of(player),
        "milestones": milestones_of(progress),
        "looks": [look for look in looks_in(progress) if look.need],
    }
    return render(request, "progress/stats.html", context)


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    show = request.GET.get("show", "all")
    if show not in FILTERS:
        raise Http404(f"The history can show: {', '.join(FILTERS)}.")
    games = games_of(up_to_date_player(request), show)
    page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"day": day_of(request), "page": page, "show": show, "filters": FILTERS}
    return render(request, "progress/history.html", context)


@require_safe
@never_cache
def summary_score(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Polled by a summary until the solver has added its part."""
    player = current_player(request)
    summary = summary_for(get_object_or_404(Game, pk=game_id, player=player, status="won"))
    if summary.is_complete:
        return render(request, "progress/summary_score.html", {"summary": summary})
    if workers_answer():
        return HttpResponse(status=204)
    return HttpResponseStopPolling(headers={"HX-Reswap": "none"})


@require_POST
def account_note(request: HttpRequest) -> HttpResponse:
    """Asked for as its place comes into view, so that the one telling is one that is seen."""
    if take_account_note(current_player(request)):
        return render(request, "progress/account_note.html")
    return HttpResponse(status=204)


def up_to_date_player(request: HttpRequest) -> Player | None:
    """The player, with no wait for the job that ends dailies whose time has run out."""
    player = current_player(request)
    if player:
        expire_dailies_of(player)
    return player


def month_asked_for(request: HttpRequest, player: Player | None, usual: date, today: date) -> Month:
    if "month" not in request.GET:
        return month_of(player, usual, today)
    try:
        return month_of(player, date.fromisoformat(f"{request.GET['month']}-01"), today)
    except ValueError:
        raise Http404("A month is written like 2026-05.") from None
