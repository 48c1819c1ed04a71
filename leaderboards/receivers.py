"""The leaderboards follow the layers below them, which do not know that they exist."""

from collections.abc import Sequence
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.listing import listing_changed
from accounts.models import Player
from games.players.inventory import register, register_within, rows_of
from games.totals import progress_changed
from leaderboards.models import Report, Standing
from leaderboards.upkeep import refresh_standings, remove_standings


@receiver(progress_changed)
def follow_progress(player: Player, deal_numbers: Sequence[int] | None, **kwargs: Any) -> None:
    refresh_standings(player, deal_numbers)


@receiver(listing_changed)
def follow_listing(player: Player, **kwargs: Any) -> None:
    refresh_standings(player)


@receiver(pre_delete, sender=Player)
def follow_deletion(instance: Player, **kwargs: Any) -> None:
    # The cascade alone would leave the player counted in the bands.
    if not instance.is_guest:
        remove_standings(instance)


def _merge_reports(guest: Player, member: Player) -> None:
    guest.reports_made.update(reporter=member)


# Reports about a player are their reporters' data, and are not in that player's export.
register(
    Report,
    "reports",
    export=rows_of(Report, "reporter", "name", "reason", "created_at"),
    merge=_merge_reports,
)
register_within("results", Standing)
