"""The table during a match, with the opponents' progress."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from accounts.players import current_player
from core.web.giving_way import gives_way
from games.models import Game
from games.play import game_for
from games.table.pages import table_context
from leaderboards.matches.access import seats_of
from leaderboards.matches.news import note_results_seen
from leaderboards.matches.results import outlook_of
from leaderboards.matches.tracks import rival_at, tenths_on_clock
from leaderboards.models import Seat


def table(request: HttpRequest, game: Game) -> HttpResponse:
    """Stands in for the usual table, at the game's own address."""
    mine = _seat_at(game)
    if mine is None or not (game.is_playing or game.is_won):
        return redirect(_address_of(mine))
    context = table_context(request, game) | _rivals_of(mine, game)
    return render(request, "matches/table.html", context)


@require_safe
@never_cache
@gives_way
def rivals(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Polled each second, which is also how the table learns that its time is up."""
    game = game_for(current_player(request), game_id)
    mine = _seat_at(game)
    if mine is None or not (game.is_playing or game.is_won):
        return HttpResponseClientRedirect(_address_of(mine))
    status = 200 if game.is_playing else HTMX_STOP_POLLING
    return render(request, "matches/rivals.html", _rivals_of(mine, game), status=status)


@require_safe
@never_cache
def place(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """For the summary of a win."""
    mine = _seat_at(game_for(current_player(request), game_id))
    if mine is None or not mine.outcome:
        return HttpResponse()
    note_results_seen(mine)
    outlook = outlook_of(mine, seats_of(mine.match_id))
    context = {"mine": mine, "match": mine.match, "outlook": outlook}
    return render(request, "matches/place.html", context)


@require_safe
@never_cache
def match_of_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return redirect(_address_of(_seat_at(game_for(current_player(request), game_id))))


def _seat_at(game: Game) -> Seat | None:
    """A second attempt that a merge brought has none."""
    return Seat.objects.select_related("match").filter(game=game).first()


def _address_of(seat: Seat | None) -> str:
    return reverse("match", args=[seat.match_id]) if seat else reverse("matches")


def _rivals_of(mine: Seat, game: Game) -> dict[str, object]:
    tenths = tenths_on_clock(game)
    started = (seat for seat in seats_of(mine.match_id) if seat.started_at and seat != mine)
    return {"match": mine.match, "rivals": [rival_at(seat, tenths) for seat in started]}
