"""A player's seats, when the player is merged into an account or deleted."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from leaderboards.models import Match, Seat


def merge_seats(guest: Player, member: Player) -> None:
    """Where both had a seat, the attempt that was started first is the account's."""
    _lock_matches_of(guest)
    for theirs in guest.seats.filter(match__in=member.seats.values("match")):
        ours = member.seats.get(match=theirs.match_id)
        _, second = sorted(
            (ours, theirs),
            key=lambda seat: (not seat.started_at, seat.started_at or seat.joined_at),
        )
        _resign(second)
        if second.started_at and second.match.ended_at:  # The others' result stays as it was.
            Seat.objects.filter(pk=second.pk).update(player=None, game=None)
        else:
            second.delete()
    guest.seats.update(player=member)


def vacate_seats(player: Player) -> None:
    """Opponents keep their results, against a seat with no name, player or game."""
    _lock_matches_of(player)
    others = Seat.objects.exclude(player=player).exclude(player=None).values("match")
    mine = Match.objects.filter(pk__in=player.seats.values("match"))
    mine.filter(~Q(pk__in=others.filter(match__in=mine))).delete()
    player.seats.filter(started_at=None).delete()
    for seat in player.seats.filter(outcome=""):
        _resign(seat)
    player.seats.update(nickname="", game=None, points_before=None, points_after=None)


def _lock_matches_of(player: Player) -> None:
    matches = Match.objects.filter(pk__in=player.seats.values("match"))
    list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _resign(seat: Seat) -> None:
    """The caller holds the locks of the player's games."""
    if seat.game and seat.game.is_playing:
        seat.game.end_unwon(Game.Status.SET_ASIDE, timezone.now())
