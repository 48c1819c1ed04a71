"""A daily that both a guest and their account began, of which only one game can be ranked."""

from datetime import UTC, datetime

from django.utils import timezone

from accounts.models import Player
from games.models import DailyEntry, Game, Result
from games.models.game import INSTANT
from games.packs import log_of

_NEVER = datetime.max.replace(tzinfo=UTC)


def merge_dailies(guest: Player, member: Player) -> None:
    """The caller holds the locks of both players and of their games."""
    dailies = Game.objects.filter(kind=Game.Kind.DAILY)
    shared = DailyEntry.objects.filter(player=guest, date__in=member.dailies.values("date"))
    for entry in list(shared):
        kept = DailyEntry.objects.get(player=member, date=entry.date)
        theirs = dailies.get(player=guest, daily_date=entry.date)
        ours = dailies.get(player=member, daily_date=entry.date)
        ours_is_first = _precedence(ours, theirs) <= _precedence(theirs, ours)
        _put_in_order(*((ours, theirs) if ours_is_first else (theirs, ours)))
        if ours.is_won or ours_is_first:
            _unrank(theirs)
        else:
            _unrank(ours)
            kept.deadline = entry.deadline
        kept.won = kept.won or entry.won
        kept.save()
        entry.delete()
    DailyEntry.objects.filter(player=guest).update(player=member)


def _precedence(game: Game, other: Game) -> tuple[datetime, datetime]:
    """A sort key for which game came first: by its first move or hint, then by Start."""
    first_event = next((event.at for event in log_of(game).all(slice(1))), None)
    played_at = min(filter(None, (first_event, game.started_at)), default=None)
    # An unplayed game that ended first counts from Start: its end opened the deal to study.
    ended_first = game.ended_at is not None and game.ended_at < (other.ended_at or _NEVER)
    return played_at or (game.created_at if ended_first else _NEVER), game.created_at


def _put_in_order(first: Game, second: Game) -> None:
    """First attempts and rehearsals go by `created_at`, so date `second` after `first`."""
    if second.created_at <= first.created_at:
        second.created_at = first.created_at + INSTANT
        second.save(update_fields=["created_at"])
        second.other_branches().update(created_at=second.created_at)


def _unrank(game: Game) -> None:
    """Make a daily's game into practice on its deal."""
    if game.is_playing:
        game.end_unwon(Game.Status.SET_ASIDE, timezone.now())
    Game.objects.filter(pk=game.pk).update(kind=Game.Kind.ORDINARY, daily_date=None)
    Result.objects.filter(game=game).update(daily_date=None)
