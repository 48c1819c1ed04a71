"""Partials for a won game's summary: its rank, and the people to play with."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.listing import Unlisted, why_unlisted
from accounts.players import current_player
from games.daily.deals import open_dailies
from games.daily.waits import Reader, Wait
from games.models import Result
from games.play import game_for
from leaderboards import boards
from leaderboards.boards import Attempts, Board
from leaderboards.leagues.tables import places_of
from leaderboards.matches.news import count_news
from leaderboards.ranking import Ranking
from leaderboards.standings import standing_of


@require_safe
@never_cache
def game_rank(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player = current_player(request)
    result = Result.objects.filter(game=game_for(player, game_id)).first()
    if result is None or result.unranked:
        return HttpResponse()
    if not result.daily_date and (day := open_dailies().get(result.deal_number)):
        wait = Wait(day).words_for(Reader.of(request))
        return render(request, "leaderboards/game_rank_withheld.html", {"wait": wait})
    board, url = _main_board_of(result)
    standing = standing_of(player, board)
    if standing is None:
        return HttpResponse()
    ranking = Ranking(board)
    unlisted = why_unlisted(player)
    is_invited_already = unlisted == Unlisted.GUEST and request.GET.get("invite") == "no"
    context = {
        "is_best": standing.result == result,
        "is_best_of_any": not result.daily_date and not result.first_attempt,
        "rank": ranking.rank_of(standing),
        "size": ranking.size + bool(unlisted),
        "unlisted": unlisted,
        "says_why_unlisted": unlisted and not is_invited_already,
        "url": url,
    }
    return render(request, "leaderboards/game_rank.html", context)


@require_safe
@never_cache
def company(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player = current_player(request)
    game = game_for(player, game_id)
    result = Result.objects.filter(game=game).first()
    context = {"places": places_of(result) if result else [], "waiting": count_news(player)}
    return render(request, "leaderboards/company.html", context)


def _main_board_of(result: Result) -> tuple[Board, str]:
    if day := result.daily_date:
        return boards.daily_board(day), reverse("daily_leaderboard", args=[day.isoformat()])
    attempts = Attempts.FIRST if result.first_attempt else Attempts.ANY
    url = reverse("deal_leaderboard", args=[result.deal_number], query={"attempts": attempts})
    return boards.deal_board(result.deal_number, attempts), url
