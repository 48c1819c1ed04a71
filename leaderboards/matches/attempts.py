"""Starting an attempt, alone or in a race, and resigning it."""

from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from games.engine.position import Position
from games.models import Game
from games.play import game_for
from leaderboards.errors import Declined
from leaderboards.matches.access import seat_for, seats_of
from leaderboards.matches.challenges import hosted
from leaderboards.models import Seat

COUNTDOWN = timedelta(seconds=5)
# A browser that starts later than this has missed the race, and gets a clock of its own.
LATE_FOR_THE_RACE = timedelta(seconds=10)
PRESENT_FOR = timedelta(seconds=6)


def note_presence(seat: Seat) -> None:
    now = timezone.now()
    if seat.present_at is None or abs(now - seat.present_at) > PRESENT_FOR / 3:
        seat.present_at = now
        Seat.objects.filter(pk=seat.pk).update(present_at=now)


def is_present(seat: Seat) -> bool:
    """Whether the player has the match's page in view, and could race."""
    is_fresh = seat.present_at is not None and timezone.now() - seat.present_at < PRESENT_FOR
    return is_fresh and seat.started_at is None


def race_of(seat: Seat) -> datetime | None:
    """When the race begins that this seat is called to, if it is not too late for it."""
    is_called = seat.race_at and timezone.now() < seat.race_at + LATE_FOR_THE_RACE
    return seat.race_at if is_called and seat.started_at is None else None


@transaction.atomic
def call_race(host: Player, match_id: UUID) -> None:
    """Give all who are present one moment to start at. Each browser then starts its own seat."""
    if not hosted(host, match_id).is_open:
        raise Declined(gettext("This match is over."))
    seats = seats_of(match_id)
    if any(map(race_of, seats)):
        return
    present = [
        seat.pk
        for seat in seats
        if is_present(seat) or (seat.player == host and not seat.started_at)
    ]
    if len(present) < 2:
        raise Declined(
            gettext("A race needs two players who have this page open and have not started.")
        )
    Seat.objects.filter(pk__in=present).update(race_at=timezone.now() + COUNTDOWN)


@transaction.atomic
def start_attempt(player: Player, match_id: UUID) -> Seat:
    """Start the player's one attempt, unless they have, or their race is still counting down."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    seat = seat_for(player, match_id, lock=True)
    now, race_at = timezone.now(), race_of(seat)
    if seat.started_at or (race_at and now < race_at):
        return seat
    if not seat.match.is_open:
        raise Declined(gettext("This match is over."))
    deal_to(seat, player, race_at or now)
    return seat


def deal_to(seat: Seat, player: Player, at: datetime) -> None:
    """Store the seat with a game whose clock began at `at`. The caller locks the match."""
    kind = Game.Kind.LIT_MATCH if seat.match.has_light else Game.Kind.MATCH
    game = Game(player=player, kind=kind, created_at=at)
    game.clock = replace(game.clock, heard_at=at)
    game.store_opening(Position.parse(seat.match.board))
    seat.game, seat.started_at, seat.results_seen = game, at, 0
    seat.save()


@transaction.atomic
def resign(player: Player, game_id: UUID) -> None:
    game = game_for(player, game_id, lock=True)
    if game.is_playing:
        game.end_unwon(Game.Status.SET_ASIDE, timezone.now())
