"""Results and challenges that are waiting for a player. Templates load it as `matches`."""

from django import template
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from leaderboards.models import Match, Seat
from leaderboards.models.matches import MOST_SEATS

register = template.Library()


def seats_with_news(player: Player) -> QuerySet[Seat]:
    is_invited = Q(results_seen=Seat.INVITED, match__closes_at__gt=timezone.now())
    has_new_result = ~Q(outcome="") & Q(results_seen__lt=F("match__results"))
    return player.seats.filter(is_invited | has_new_result)


def league_challenges(player: Player) -> QuerySet[Match]:
    """Those that the player could join."""
    mine = player.seats.filter(match=OuterRef("pk"))
    open_to_them = Match.objects.filter(
        ~Exists(mine), league__in=player.memberships.values("league"), closes_at__gt=timezone.now()
    )
    return open_to_them.annotate(players=Count("seats")).filter(players__range=(1, MOST_SEATS - 1))


def count_news(player: Player | None) -> int:
    if player is None:
        return 0
    seen = player.memberships.filter(
        league=OuterRef("league"), challenges_seen_to__gte=OuterRef("created_at")
    )
    return seats_with_news(player).count() + league_challenges(player).exclude(Exists(seen)).count()


def note_results_seen(seat: Seat) -> None:
    seen = seat.match.results if seat.outcome else 0
    if seat.results_seen != seen:
        Seat.objects.filter(pk=seat.pk).update(results_seen=seen)


def note_challenge_seen(player: Player, match: Match) -> None:
    memberships = player.memberships.filter(league=match.league_id)
    behind = memberships.exclude(challenges_seen_to__gte=match.created_at)
    behind.update(challenges_seen_to=match.created_at)


@register.inclusion_tag("matches/menu_badge.html")
def matches_waiting(player: Player | None) -> dict[str, int]:
    """A badge, which is brought up to date when it comes into view."""
    return {"waiting": count_news(player or None)}
