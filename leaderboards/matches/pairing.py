"""The rated game: a waiting game of a member of near rating, or else new cards that then wait."""

from datetime import datetime, timedelta
from math import hypot, log, sqrt

from django.db import connection, transaction
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from games.engine.catalogue import Difficulty
from games.models.kinds import MATCH_TIME
from leaderboards.errors import Declined
from leaderboards.matches.attempts import deal_to
from leaderboards.matches.ratings import MODEL, rating_of
from leaderboards.matches.stock import new_match
from leaderboards.models import Match, Rating, Seat

MOST_MEETINGS, MEETINGS_WITHIN = 3, timedelta(days=1)
MOST_WAITING = 20
# Ratings are near if the model gives the stronger player no better odds than these.
LONGEST_ODDS = 7 / 3
# After this, a game goes to whoever finds none that is near.
LONGEST_WAIT = timedelta(days=1)
_PAIRING_LOCK = 0x70616972


@transaction.atomic
def start_rated(player: Player) -> Seat:
    """Start a rated game, unless one is being played. Raises `Declined` or `OutOfStock`."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if reason := why_not_rated(player):
        raise Declined(reason)
    if playing := rated_game_in_progress(player):
        return playing
    rating = rating_of(player)
    _take_turns()
    now = timezone.now()
    match = _claim_waiting_game(player, rating, now)
    number = 2 if match else 1
    if match is None:
        if player.seats.filter(match__waiting_mu__isnull=False).count() >= MOST_WAITING:
            raise Declined(
                ngettext(
                    "You have %(count)s rated game waiting for an opponent, which is the most "
                    "there can be. Please come back later.",
                    "You have %(count)s rated games waiting for an opponent, which is the most "
                    "there can be. Please come back later.",
                    MOST_WAITING,
                )
                % {"count": MOST_WAITING}
            )
        match = new_match(Difficulty.MEDIUM, is_rated=True, waiting_mu=rating.mu)
    seat = Seat(match=match, number=number, among_strangers=True, mu=rating.mu, sigma=rating.sigma)
    seat.player = player
    deal_to(seat, player, now)
    return seat


def why_not_rated(player: Player | None) -> str:
    if player is None or player.is_guest:
        return gettext(
            "Rated games are for members. Sign up, and all that you have played comes with you."
        )
    return gettext("A moderator has taken you off the leaderboards.") if player.barred else ""


def rated_game_in_progress(player: Player) -> Seat | None:
    recent = player.seats.filter(outcome="", started_at__gt=timezone.now() - MATCH_TIME)
    return recent.filter(match__is_rated=True).first()


def _take_turns() -> None:
    """Two who each took the other's game at once could meet too often. SQLite needs no lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_advisory_xact_lock({_PAIRING_LOCK})")


def _claim_waiting_game(player: Player, rating: Rating, now: datetime) -> Match | None:
    while match := _best_waiting_game(player, rating, now):
        # Its player may just have been deleted, and the game with them.
        if Match.objects.filter(pk=match.pk).update(waiting_mu=None, paired_at=now):
            return match
    return None


def _best_waiting_game(player: Player, rating: Rating, now: datetime) -> Match | None:
    """Each query is one seek in an index, however many games are waiting."""
    recent = player.seats.filter(match__paired_at__gt=now - MEETINGS_WITHIN).values("match")
    meetings = Seat.objects.filter(match__in=recent).values("player").annotate(times=Count("pk"))
    met_enough = (
        meetings.filter(times__gte=MOST_MEETINGS).order_by().values_list("player", flat=True)
    )
    theirs = Seat.objects.filter(match=OuterRef("pk"), player__in=[player.pk, *met_enough])
    waiting = Match.objects.filter(~Exists(theirs), waiting_mu__isnull=False)

    mu, reach = rating.mu, log(LONGEST_ODDS) * sqrt(2) * hypot(rating.sigma, MODEL.beta)
    above = waiting.filter(waiting_mu__range=(mu, mu + reach)).order_by("waiting_mu").first()
    below = waiting.filter(waiting_mu__range=(mu - reach, mu)).order_by("-waiting_mu").first()
    if near := [match for match in (above, below) if match]:
        return min(near, key=lambda match: (abs((match.waiting_mu or 0) - mu), match.created_at))
    return waiting.filter(created_at__lte=now - LONGEST_WAIT).order_by("created_at").first()
