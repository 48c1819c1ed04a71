"""The leaderboard pages."""

from datetime import date
from typing import Any, NamedTuple

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.listing import why_unlisted
from accounts.players import current_player
from games.daily.dates import DAY, FIRST_DAILY
from games.daily.deals import open_dailies
from games.daily.time_zones import day_of
from games.daily.waits import Reader, Wait
from games.engine.deals import DEAL_RANGE_MESSAGE, LAST_DEAL
from games.models import Result
from games.totals import week_of
from leaderboards import boards
from leaderboards.boards import Attempts, Board, Filter, Order
from leaderboards.forms import BoardQuery, DayForm, DealForm
from leaderboards.models import Rating
from leaderboards.ranking import Ranking, Row
from leaderboards.standings import standing_of


class Total(NamedTuple):
    title: StrOrPromise
    unit: StrOrPromise
    explanation: StrOrPromise


TOTALS = {
    "stars": Total(
        gettext_lazy("Stars"),
        gettext_lazy("Stars"),
        gettext_lazy("The best stars on each deal, added up."),
    ),
    "table": Total(
        gettext_lazy("Deal table"),
        pgettext_lazy("column heading", "Solved"),
        gettext_lazy("How many of deals 1 to 100 each player has won."),
    ),
    "streak": Total(
        gettext_lazy("Daily streak"),
        pgettext_lazy("column heading", "Days"),
        gettext_lazy("Streaks of daily wins that are still going."),
    ),
    "wins": Total(
        gettext_lazy("Wins"),
        gettext_lazy("Deals won"),
        gettext_lazy("Different deals won, of all time."),
    ),
    "win-streak": Total(
        gettext_lazy("Longest win streak"),
        gettext_lazy("Wins"),
        gettext_lazy("The most games won in a row, with none abandoned between them."),
    ),
    "week": Total(
        gettext_lazy("Wins this week"),
        gettext_lazy("Deals won"),
        gettext_lazy("Different deals won since Monday began in UTC."),
    ),
}
RATING = Total(
    gettext_lazy("Rating"),
    gettext_lazy("Rating"),
    gettext_lazy("Members who have played a rated game in the last 30 days."),
)


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    form = DayForm(request.GET) if "day" in request.GET else None
    if form and form.is_valid():
        return redirect("daily_leaderboard", form.cleaned_data["day"].isoformat())
    return _daily_page(request, None, form)


@require_safe
def daily(request: HttpRequest, day: str) -> HttpResponse:
    form = DayForm({"day": day})
    if not form.is_valid():
        raise Http404(form.errors["day"][0])
    return _daily_page(request, form.cleaned_data["day"])


@require_safe
def find_deal(request: HttpRequest) -> HttpResponse:
    form = DealForm(request.GET) if "number" in request.GET else None
    if form and form.is_valid():
        return redirect("deal_leaderboard", form.cleaned_data["number"])
    player = current_player(request)
    wins = Result.objects.filter(player=player.pk if player else 0).order_by("-won_at")
    numbers = wins.exclude(deal_number__in=open_dailies()).values_list("deal_number", flat=True)[
        :12
    ]
    context = {"section": "deal", "form": form, "recent": list(dict.fromkeys(numbers))}
    status = 400 if form else 200
    return render(request, "leaderboards/find_deal.html", context, status=status)


@require_safe
def deal(request: HttpRequest, number: int) -> HttpResponse:
    if not 1 <= number <= LAST_DEAL:
        raise Http404(DEAL_RANGE_MESSAGE)
    context: dict[str, Any] = {"section": "deal", "number": number}
    if day := open_dailies().get(number):
        reader = Reader.of(request)
        context |= {"wait": Wait(day).words_for(reader), "zone": reader.zone or "UTC"}
        return render(request, "leaderboards/deal_closed.html", context)
    query = BoardQuery(request.GET)
    board = boards.deal_board(
        number, query.chosen_attempts, query.chosen_filter, query.chosen_order
    )
    context |= {"ways_to_attempt": Attempts, "may_review": True}
    return _board_page(request, "leaderboards/deal.html", board, query, context)


@require_safe
def totals(request: HttpRequest, name: str) -> HttpResponse:
    board = boards.week_board(week_of(timezone.now())) if name == "week" else boards.TOTALS[name]
    context = {"section": name, "total": TOTALS[name]}
    return _board_page(request, "leaderboards/totals.html", board, BoardQuery(request.GET), context)


@require_safe
def rating(request: HttpRequest) -> HttpResponse:
    context = {"section": "rating", "total": RATING}
    return _board_page(
        request, "leaderboards/totals.html", boards.RATING, BoardQuery(request.GET), context
    )


def _daily_page(request: HttpRequest, day: date | None, form: Form | None = None) -> HttpResponse:
    visitors_day = day_of(request)
    today = visitors_day.date
    day = day or today
    query = BoardQuery(request.GET)
    is_open = day in open_dailies().values()
    context = {
        "section": "daily",
        "day": day,
        "today": today,
        "zone": visitors_day.browser_zone,
        "first_day": FIRST_DAILY,
        "earlier": day - DAY if day > FIRST_DAILY else None,
        "later": day + DAY if day < today else None,
        "is_open": is_open,
        "may_review": not is_open,
        "wait": is_open and Wait(day, shows_the_day=True).words_for(Reader.of(request)),
    }
    board = boards.daily_board(day, query.chosen_filter, query.chosen_order)
    return _board_page(request, "leaderboards/daily.html", board, query, context, form)


def _board_page(
    request: HttpRequest,
    template: str,
    board: Board,
    query: BoardQuery,
    context: dict[str, Any],
    form: Form | None = None,
) -> HttpResponse:
    player = current_player(request)
    ranking = Ranking(board)
    page = ranking.page(after=query.value_of("after"), before=query.value_of("before"))
    standing = standing_of(player, board)
    own = Row(ranking.rank_of(standing), standing) if standing else None
    rows = page.with_row(own) if own else page.rows
    problems = [*query.errors.values(), *(form.errors.values() if form else ())]
    context = context | {
        "board": board,
        "query": query,
        "filters": Filter,
        "orders": Order,
        "problems": problems,
        "size": ranking.size,
        "page": page,
        "rows": rows,
        "provisional": _provisional_among(rows) if board == boards.RATING else (),
        "own": own,
        "unlisted": why_unlisted(player),
    }
    return render(request, template, context, status=400 if problems else 200)


def _provisional_among(rows: list[Row]) -> set[int]:
    ratings = Rating.objects.filter(player__in=[row.standing.player_id for row in rows])
    return {rating.player_id for rating in ratings if rating.is_provisional}
