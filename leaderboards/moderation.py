"""Reporting a name, and hiding an entry."""

from django.db import transaction

from accounts.models import Player, RefusedName
from accounts.name_rules import name_key
from accounts.renaming import set_name_hidden
from games.models import Result
from games.totals import changing_progress
from leaderboards.models import League, Report


def report_name(
    reporter: Player, reported: Player, reason: str, name: str = "", league: League | None = None
) -> None:
    """Report a display name; or a nickname, or the name of a `league` that the player owns.

    A second report of the same name by the same player adds nothing while the first is open.
    """
    same = {
        "reporter": reporter,
        "reported": reported,
        "name": name or reported.display_name,
        "league": league,
    }
    if not Report.objects.filter(**same, is_open=True).exists():
        Report.objects.create(**same, reason=reason)


@transaction.atomic
def uphold(report: Report) -> None:
    """Refuse the name for good, hide it wherever the player still has it, and close its reports."""
    player = Player.objects.select_for_update(no_key=True).get(pk=report.reported_id)
    key = name_key(report.name)
    RefusedName.objects.get_or_create(key=key)
    if player.name_key == key:
        set_name_hidden(player, True)
    for participant in (*player.memberships.all(), *player.seats.exclude(nickname="")):
        if name_key(participant.nickname) == key:
            participant.nickname_hidden = True
            participant.save(update_fields=["nickname_hidden"])
    if report.league and name_key(report.league.name) == key:
        League.objects.filter(pk=report.league.pk, name=report.league.name).update(name_hidden=True)
    reports = Report.objects.filter(reported=player)
    reports.filter(pk__in=[each.pk for each in reports if name_key(each.name) == key]).update(
        is_open=False
    )


def set_entry_hidden(result: Result, hidden: bool) -> None:
    """A hidden entry is on no leaderboard of games. The player's own history and totals keep it."""
    with changing_progress(result.player, [result.deal_number]):
        Result.objects.filter(pk=result.pk).update(hidden=hidden)
