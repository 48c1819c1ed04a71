"""Ratings, worked out by openskill's Plackett-Luce model."""

from collections.abc import Sequence

from django.utils import timezone
from openskill.models import PlackettLuce

from accounts.models import Player
from leaderboards.models import Rating, Seat
from leaderboards.upkeep import refresh_ratings

MODEL = PlackettLuce()


def rating_of(player: Player) -> Rating:
    """A newcomer's is unsaved."""
    return Rating.objects.filter(player=player).first() or Rating(player=player)


def rate(seats: Sequence[Seat]) -> None:
    """Move both ratings, once. The caller locks the players and the match."""
    ratings = [
        rating_of(seat.player) if seat.player else Rating(mu=seat.mu or 0, sigma=seat.sigma or 0)
        for seat in seats
    ]
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ranks = [float(sum(other.merit < seat.merit for other in seats)) for seat in seats]
    for seat, rating, [after] in zip(seats, ratings, MODEL.rate(teams, ranks=ranks), strict=True):
        if seat.player is None:
            continue
        seat.points_before = rating.points
        rating.mu, rating.sigma = after.mu, after.sigma
        # A game may have waited long for its opponent, and that is not having played lately.
        played_at = seat.started_at or timezone.now()
        rating.last_played_at = max(rating.last_played_at, played_at) if rating.games else played_at
        rating.games += 1
        rating.save()
        seat.points_after = rating.points
        seat.save(update_fields=["points_before", "points_after"])
    refresh_ratings([seat.player for seat in seats if seat.player])
