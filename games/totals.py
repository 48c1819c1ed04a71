"""Reading, locking and recounting a player's totals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, Max, Min, Q
from django.dispatch import Signal

from accounts.models import Player
from games.engine.deals import DEAL_TABLE
from games.models import Progress, Result

# Sent inside the transaction, as its last step, with `player` and `deal_numbers`: the deals whose
# results changed, or `None` if any may have.
progress_changed = Signal()


# For each player, the `deal_numbers` of `progress_changed`.
_Changes = dict[Player, Sequence[int] | None]
_unannounced: ContextVar[_Changes] = ContextVar("unannounced")


def progress_of(player: Player | None) -> Progress:
    """A player's totals: all noughts, and unsaved, before their first move."""
    stored = Progress.objects.filter(player=player).first() if player else None
    return stored or Progress(player=player)


def lock_progress(player: Player) -> Progress:
    return Progress.objects.select_for_update().get_or_create(player=player)[0]


@contextmanager
def announcing_once() -> Iterator[None]:
    """For a transaction that may change totals more than once: send one signal, at the end.

    The leaderboards lock rows that all players share. Locking them twice can deadlock.
    """
    if _unannounced.get(None) is not None:
        yield
        return
    changes: _Changes = {}
    token = _unannounced.set(changes)
    try:
        yield
    finally:
        _unannounced.reset(token)
    for player, deal_numbers in changes.items():
        progress_changed.send(Progress, player=player, deal_numbers=deal_numbers)


@contextmanager
def changing_progress(player: Player, deal_numbers: Sequence[int] | None) -> Iterator[Progress]:
    """Lock the totals, then save them and tell the leaderboards which deals' results changed."""
    with transaction.atomic(), announcing_once():
        progress = lock_progress(player)
        yield progress
        progress.save()
        changes = _unannounced.get()
        earlier = changes.get(player, [])
        changes[player] = (
            None if earlier is None or deal_numbers is None else [*earlier, *deal_numbers]
        )


def take_account_note(player: Player | None) -> bool:
    """Whether to tell a guest now that an account would keep their streak. True only once."""
    untold = Progress.objects.filter(player=player, told_of_accounts=False)
    return progress_of(player).owes_account_note and untold.update(told_of_accounts=True) > 0


def week_of(moment: datetime) -> date:
    """The Monday that begins the week, in UTC."""
    day = moment.astimezone(UTC).date()
    return day - timedelta(days=day.weekday())


def recount_results(progress: Progress) -> None:
    """Set every total that follows from the player's results."""
    results = Result.objects.filter(player=progress.player_id)
    totals = results.aggregate(
        best_seconds=Min("seconds", filter=Q(unranked=False)),
        fewest_moves=Min("moves"),
        last_won_at=Max("won_at"),
        steady_lights=Count("pk", filter=Q(steady_light=True)),
        dark_wins=Count("pk", filter=Q(in_the_dark=True)),
    )
    for name, total in totals.items():
        setattr(progress, name, total)

    deals = list(results.values("deal_number").annotate(best=Max("stars"), last=Max("won_at")))
    progress.stars = sum(deal["best"] for deal in deals)
    progress.deals_won = len(deals)
    progress.table_solved = sum(deal["deal_number"] in DEAL_TABLE for deal in deals)
    if progress.last_won_at:
        progress.week = week_of(progress.last_won_at)
        monday = datetime.combine(progress.week, time(), UTC)
        progress.week_deals_won = sum(deal["last"] >= monday for deal in deals)
