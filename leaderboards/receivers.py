"""The leaderboards follow the layers below them, which do not know that they exist."""

from collections.abc import Sequence
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.listing import listing_changed
from accounts.models import Player
from games.models.kinds import TERMS
from games.players.inventory import register, register_within, rows_of
from games.players.remains import HEAPS, Heap
from games.table.pages import OWN_TABLES
from games.totals import progress_changed
from leaderboards.leagues.members import leave_all, merge_memberships
from leaderboards.matches.personal import merge_seats, vacate_seats
from leaderboards.models import Membership, Rating, Removal, Report, Seat, Standing, WeekWin
from leaderboards.upkeep import (
    hand_over_standings,
    refresh_standings,
    remove_some_standings,
    remove_standings,
)
from leaderboards.views.match_table import table


@receiver(progress_changed)
def follow_progress(player: Player, deal_numbers: Sequence[int] | None, **kwargs: Any) -> None:
    refresh_standings(player, deal_numbers)


@receiver(listing_changed)
def follow_listing(player: Player, **kwargs: Any) -> None:
    refresh_standings(player)


@receiver(pre_delete, sender=Player)
def follow_deletion(instance: Player, **kwargs: Any) -> None:
    leave_all(instance)
    vacate_seats(instance)
    # The cascade alone would leave the player counted in the bands.
    if not instance.is_guest:
        remove_standings(instance)


HEAPS.append(Heap(hand_over_standings, remove_some_standings))


def _merge_reports(guest: Player, member: Player) -> None:
    guest.reports_made.update(reporter=member)
    guest.reports_received.update(reported=member)


# Reports about a player are their reporters' data, and are not in that player's export.
register(
    Report,
    "reports",
    export=rows_of(Report, "reporter", "name", "reason", "created_at"),
    merge=_merge_reports,
)
register_within("results", Standing)

# Links stay out, as they let others in; and so do cards and other players.
register(
    Membership,
    "leagues",
    export=rows_of(Membership, "player", "league__name", "nickname", "is_owner", "joined_at"),
    merge=merge_memberships,
)
register(
    WeekWin,
    "league_weeks_won",
    export=rows_of(WeekWin, "member__player", "league__name", "week", "points"),
)
register(Removal, "league_removals", export=rows_of(Removal, "player", "at"))
register(
    Seat,
    "matches",
    export=rows_of(
        Seat,
        "player",
        *("match__difficulty", "match__has_light", "match__is_rated", "match__ended_at"),
        *("game", "nickname", "joined_at", "started_at", "outcome", "tenths", "most_home"),
        *("track", "points_before", "points_after"),
    ),
    merge=merge_seats,
)
register(
    Rating, "rating", export=rows_of(Rating, "player", "mu", "sigma", "games", "last_played_at")
)

OWN_TABLES.update({kind: table for kind, terms in TERMS.items() if terms.is_match})
