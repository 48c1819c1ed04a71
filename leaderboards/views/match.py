"""One match's page: its lobby before the player's attempt, and its result afterwards."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import current_player
from games.daily.time_zones import day_of
from leaderboards.charts import progress_chart
from leaderboards.matches import attempts, challenges
from leaderboards.matches.access import host_among, seat_for, seats_of
from leaderboards.matches.ending import catch_up
from leaderboards.matches.news import note_results_seen
from leaderboards.matches.results import entries_of, outlook_of
from leaderboards.models import Match, Seat
from leaderboards.views.shared import (
    action,
    invitation,
    known_player,
    tells_the_removed,
    typed_nickname,
)


@require_safe
@never_cache
@tells_the_removed
def match(request: HttpRequest, match_id: UUID) -> HttpResponse:
    mine = _visit(request, match_id)
    if mine.is_playing and mine.game_id:
        return redirect("game", mine.game_id)
    context = _state_of(mine) | {"zone": day_of(request).browser_zone}
    if mine.match.is_open and not mine.match.is_rated:
        context["invitation"] = invitation(request, "join_match", mine.match.token)
    return render(request, "matches/match.html", context)


@require_POST
def poll(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Says that the page is in view, and gets the part of it that changes, if that has."""
    if not Seat.objects.filter(match=match_id, player=current_player(request) or 0).exists():
        return HttpResponse(status=404, headers={"HX-Refresh": "true"})
    state = _state_of(_visit(request, match_id))
    if state["stage"] != request.GET.get("stage"):
        return HttpResponseClientRefresh()
    if state["mark"] == request.GET.get("mark"):
        return HttpResponse(status=204)
    return render(request, "matches/state.html", state)


@action("match")
def start(request: HttpRequest, match_id: UUID) -> HttpResponse:
    seat = attempts.start_attempt(known_player(request), match_id)
    return redirect("game", seat.game_id) if seat.is_playing else redirect("match", match_id)


@action("match")
def race(request: HttpRequest, match_id: UUID) -> HttpResponse:
    attempts.call_race(known_player(request), match_id)
    return redirect("match", match_id)


@action("match")
def resign(request: HttpRequest, match_id: UUID) -> HttpResponse:
    player = known_player(request)
    if game_id := seat_for(player, match_id).game_id:
        attempts.resign(player, game_id)
    return redirect("match", match_id)


@action("match")
def nickname(request: HttpRequest, match_id: UUID) -> HttpResponse:
    challenges.change_nickname(known_player(request), match_id, typed_nickname(request))
    messages.success(request, gettext("The name is saved."))
    return redirect("match", match_id)


@action("match")
def leave(request: HttpRequest, match_id: UUID) -> HttpResponse:
    challenges.leave_match(known_player(request), match_id)
    messages.success(request, gettext("You have left the match."))
    return redirect("matches")


@action("match")
def replace_link(request: HttpRequest, match_id: UUID) -> HttpResponse:
    challenges.replace_link(known_player(request), match_id)
    messages.success(request, gettext("The match has a new link. The old one no longer works."))
    return redirect("match", match_id)


@action("match")
def close(request: HttpRequest, match_id: UUID) -> HttpResponse:
    challenges.close_match(known_player(request), match_id)
    return redirect("match", match_id)


def _visit(request: HttpRequest, match_id: UUID) -> Seat:
    player = current_player(request)
    mine = seat_for(player, match_id)
    if mine.match.ended_at is None and catch_up(Match.objects.filter(pk=match_id)):
        mine = seat_for(player, match_id)
    note_results_seen(mine)
    if mine.started_at is None:
        attempts.note_presence(mine)
    return mine


def _state_of(mine: Seat) -> dict[str, Any]:
    """The page is loaded afresh when its `stage` changes, and its state when its `mark` does."""
    match, seats = mine.match, seats_of(mine.match_id)
    is_host = not match.is_rated and host_among(seats) == mine
    shows_result = bool(mine.outcome or match.ended_at)
    state = {
        "match": match,
        "mine": mine,
        "seats": seats,
        "reportable": [seat for seat in seats if seat != mine and seat.chosen_name],
        "is_host": is_host,
        "shows_result": shows_result,
        "stage": _digest(shows_result, mine.is_playing, match.is_open, match.token, is_host),
    }
    names = [(seat.name, seat.started_at, seat.outcome) for seat in seats]
    part = _result(mine, seats) if shows_result else _lobby(mine, seats)
    return state | part | {"mark": _digest(names, part["mark"])}


def _lobby(mine: Seat, seats: list[Seat]) -> dict[str, Any]:
    present = [seat for seat in seats if attempts.is_present(seat)]
    race_at = attempts.race_of(mine)
    countdown = race_at and max(race_at - timezone.now(), timedelta())
    return {
        "present": present,
        "host": host_among(seats),
        "is_racing": race_at is not None,
        "countdown_ms": countdown // timedelta(milliseconds=1) if countdown else 0,
        "mark": ([seat.pk for seat in present], race_at),
    }


def _result(mine: Seat, seats: list[Seat]) -> dict[str, Any]:
    entries = entries_of(seats)
    second = Match.objects.filter(rematch_of=mine.match_id, closes_at__gt=timezone.now()).exists()
    return {
        "entries": entries,
        "outlook": outlook_of(mine, seats),
        "chart": entries and progress_chart([(entry.track, entry.tenths) for entry in entries]),
        "has_rematch": second,
        "has_opponent": any(seat.player and seat.started_at and seat != mine for seat in seats),
        "all_have_played": len(seats) > 1 and all(seat.outcome for seat in seats),
        "mark": ([entry.track for entry in entries], second),
    }


def _digest(*facts: object) -> str:
    return salted_hmac("match page", repr(facts)).hexdigest()[:12]
