"""Reporting a name, and hiding an entry."""

from django.db import transaction

from accounts.models import Player, RefusedName
from accounts.name_rules import name_key
from accounts.renaming import set_name_hidden
from games.models import Result
from games.totals import changing_progress
from leaderboards.models import Report


def report_name(reporter: Player, reported: Player, reason: str) -> None:
    """A second report of the same name by the same player adds nothing while the first is open."""
    same = {"reporter": reporter, "reported": reported, "name": reported.display_name}
    if not Report.objects.filter(**same, is_open=True).exists():
        Report.objects.create(**same, reason=reason)


@transaction.atomic
def uphold(report: Report) -> None:
    """Refuse the name for good, hide it if the player still has it, and close its reports."""
    player = Player.objects.select_for_update(no_key=True).get(pk=report.reported_id)
    key = name_key(report.name)
    RefusedName.objects.get_or_create(key=key)
    if player.name_key == key:
        set_name_hidden(player, True)
    reports = Report.objects.filter(reported=player)
    reports.filter(pk__in=[each.pk for each in reports if name_key(each.name) == key]).update(
        is_open=False
    )


def set_entry_hidden(result: Result, hidden: bool) -> None:
    """A hidden entry is on no leaderboard of games. The player's own history and totals keep it."""
    with changing_progress(result.player, [result.deal_number]):
        Result.objects.filter(pk=result.pk).update(hidden=hidden)
