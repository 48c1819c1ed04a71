"""The end of an attempt, and of a match. All of it can safely be done twice."""

from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import Http404
from django.utils import timezone

from accounts.models import Player
from core.jobs import Queue, job
from games.models import Game
from games.models.game import game_ended
from games.models.kinds import MATCH_TIME
from games.play import game_for
from leaderboards.matches.ratings import rate
from leaderboards.matches.tracks import tenths_on_clock, track_of
from leaderboards.models import Match, Seat


@receiver(game_ended)
def record_attempt(game: Game, **_: Any) -> None:
    seat = Seat.objects.filter(game=game, outcome="").first() if game.terms.is_match else None
    if seat is None:
        return
    if game.is_won:
        outcome = Seat.Outcome.WON
    elif game.ended_at and game.ended_at < game.created_at + MATCH_TIME:
        outcome = Seat.Outcome.RESIGNED
    else:
        outcome = Seat.Outcome.OUT_OF_TIME
    track = track_of(game)
    Seat.objects.filter(pk=seat.pk).update(
        outcome=outcome,
        tenths=tenths_on_clock(game),
        most_home=max(home for _, home in track),
        track=track,
        awaits_settling=True,
    )
    transaction.on_commit(lambda: settle(seat.match_id), robust=True)


@transaction.atomic
def settle(match_id: UUID) -> None:
    """Count the attempts that are over. End the match, and rate it, if no more can come."""
    rated = Seat.objects.filter(match=match_id, match__is_rated=True).values("player")
    list(Player.objects.select_for_update(no_key=True).filter(pk__in=rated).order_by("pk"))
    match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    if match is None or match.ended_at:
        return
    seats = list(match.seats.select_related("player"))
    finished = [seat for seat in seats if seat.outcome]
    Seat.objects.filter(pk__in=[seat.pk for seat in finished]).update(awaits_settling=False)
    match.results = len(finished)
    is_over = len(finished) == match.capacity or not match.is_open
    if is_over and not any(seat.is_playing for seat in seats):
        match.ended_at = timezone.now()
        if match.is_rated:
            rate(seats)
    match.save(update_fields=["results", "ended_at"])


def catch_up(matches: QuerySet[Match]) -> bool:
    """Do for these matches whatever time, or a request that died, has left undone.

    Returns whether there was anything.
    """
    now, matches = timezone.now(), matches.filter(ended_at=None)
    seats = Seat.objects.filter(match__in=matches)
    out_of_time = seats.filter(outcome="", started_at__lte=now - MATCH_TIME)
    due = set()
    for seat in out_of_time.select_related("player"):
        due.add(seat.match_id)
        if seat.game_id:
            with suppress(Http404, Player.DoesNotExist):  # deleted or merged meanwhile
                game_for(seat.player, seat.game_id)  # which ends it
    due.update(seats.filter(awaits_settling=True).values_list("match", flat=True))
    due.update(matches.filter(closes_at__lte=now).values_list("pk", flat=True))
    for match_id in due:
        settle(match_id)
    return bool(due)


@job(Queue.SLOW, every=timedelta(minutes=1))
def settle_all_matches() -> None:
    catch_up(Match.objects.all())
