"""Who may see what of a match."""

from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.http import Http404
from django.utils.translation import gettext

from accounts.listing import listed_players
from accounts.models import Player
from games.daily.secrecy import Withheld, board_asked_for
from games.engine.likeness import Likeness, could_be_a_deal, fingerprint
from games.engine.position import Position
from leaderboards.models import Match, Seat

REMEMBERED_SECONDS = 60


def seat_for(player: Player | None, match_id: UUID, *, lock: bool = False) -> Seat:
    """Raises `Http404` alike for a match that the player is not in, and for none."""
    if lock:
        Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    seat = player and player.seats.select_related("match").filter(match=match_id).first()
    if not seat:
        raise Http404("You are in no such match.")
    return seat


def seats_of(match_id: UUID) -> list[Seat]:
    return list(named_seats().filter(match=match_id).select_related("game"))


def named_seats() -> QuerySet[Seat]:
    """With what their names need."""
    listed = {"is_listed": Exists(listed_players().filter(pk=OuterRef("player")))}
    return Seat.objects.select_related("player").annotate(**listed)


def host_among(seats: list[Seat]) -> Seat | None:
    return next((seat for seat in seats if seat.player_id), None)


@receiver(board_asked_for)
def keep_cards_secret(position: Position, viewer: Player | None, **_: Any) -> None:
    """Until a match is over, its cards are only for those whose own attempt is."""
    # The solver page asks again at each poll. Nobody can know the cards of a match yet to be made.
    is_clear = f"in-no-match:{fingerprint(position).hex()}"
    if not could_be_a_deal(position) or cache.get(is_clear):
        return
    open_matches = Match.objects.filter(ended_at=None).values_list("fingerprint", flat=True)
    resembled = list(filter(Likeness(position).matches, open_matches))
    if not resembled:
        cache.set(is_clear, True, REMEMBERED_SECONDS)
        return
    mine = Seat.objects.filter(match__fingerprint__in=resembled, player=viewer or 0)
    if not mine.exclude(outcome="").exists():
        raise Withheld(
            gettext(
                "These are the cards of a match that is still going on. They stay private until "
                "your own attempt is over, or the match is."
            )
        )
