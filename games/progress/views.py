from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseStopPolling, trigger_client_event

from accounts.players import current_player
from core.jobs import workers_answer
from core.web import HtmxRequest
from core.web.giving_way import gives_way
from games.daily.attempts import up_to_date_player
from games.daily.calendar import month_asked_for
from games.daily.time_zones import day_of
from games.models import Game, Result
from games.progress.averages import statistics_of
from games.progress.deal_table import deal_table_of, easiest
from games.progress.history import FILTER_NAMES, FILTERS, chart_of, games_of
from games.progress.milestones import RANKS, milestones_of, next_rank, rank_for
from games.progress.summary import summary_for
from games.progress.unlocks import looks_in, next_unlock
from games.totals import progress_of

GAMES_PER_PAGE = 25


@require_safe
@never_cache
def deal_table(request: HttpRequest) -> HttpResponse:
    player, day = up_to_date_player(request), day_of(request)
    progress = progress_of(player)
    deals, rank = deal_table_of(player), rank_for(progress.table_solved)
    unsolved = [deal for deal in deals if not deal.stars]
    is_novice = rank == RANKS[0]
    context = {
        "day": day,
        "progress": progress,
        "deals": deals,
        "is_novice": is_novice,
        "suggested": easiest(unsolved) if is_novice else next(iter(unsolved), None),
        "deal_table_stars": sum(deal.stars for deal in deals),
        "rank": rank,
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
        "statistics": statistics_of(player),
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
    context = {"day": day_of(request), "page": page, "show": show, "filters": FILTER_NAMES}
    return render(request, "progress/history.html", context)


@require_safe
@never_cache
@gives_way
def summary_score(request: HtmxRequest, game_id: UUID) -> HttpResponse:
    """Polled by a summary until the solver has added its part."""
    player = current_player(request)
    game = get_object_or_404(Game, pk=game_id, player=player, status="won")
    if not Result.objects.filter(game=game, awaits_solver=True).exists():
        is_earlier_page = request.htmx.trigger != "summary-poll"
        template = (
            "progress/summary_score.html" if is_earlier_page else "progress/summary_update.html"
        )
        response = render(request, template, {"summary": summary_for(game)})
        return trigger_client_event(response, "summary-completed")
    if workers_answer():
        return HttpResponse(status=204)
    return HttpResponseStopPolling(headers={"HX-Reswap": "none"})
