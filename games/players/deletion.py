"""Deleting a player: at their wish, or a guest who can never come back."""

from collections import defaultdict
from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from accounts.middleware import RENEWAL_INTERVAL
from accounts.models import Player, User
from accounts.players import COOKIE_AGE
from core.jobs import Queue, enqueue, job
from core.models import Mail
from games.models import Progress
from games.players.remains import leave_long_history, without_remains

GUESTS_AT_A_TIME = 100


@transaction.atomic
def delete_player(player: Player) -> bool:
    """Delete a player, their account if they have one, and all that is stored about them.

    Returns whether their history was so long that it is left to `games.players.remains`.
    Raises `Player.DoesNotExist` if they have been deleted or merged already.
    """
    player = _lock_all_of(player)
    Mail.objects.filter(owner=player.pk).delete()
    if player.user is None:
        has_remains = leave_long_history(player)
        player.delete()
        return has_remains
    Mail.objects.filter(to=player.user.email).delete()
    # The admin's log names what staff changed, by email address or name, with no foreign key.
    logged = _logged_objects()
    has_remains = leave_long_history(player)
    player.user.delete()
    for kind, object_id in logged - _logged_objects():
        LogEntry.objects.filter(content_type=kind, object_id=object_id).delete()
    return has_remains


def _lock_all_of(player: Player) -> Player:
    """Wait for writes under way, which would otherwise add rows behind the cascade."""
    players = Player.objects.filter(pk=player.pk)
    users = User.objects.filter(pk__in=players.values("user"))
    users.select_for_update(no_key=True).first()
    players.select_for_update(no_key=True).get()
    list(player.games.select_for_update().values_list("pk"))
    Progress.objects.select_for_update().filter(player=player).first()
    # Full locks block new foreign keys to these rows. Taken sooner, they would block those writes.
    users.select_for_update().first()
    return players.select_for_update().get()


def _logged_objects() -> set[tuple[int, str]]:
    """The content type and id of each object that the admin's log names, and that still exists."""
    ids_by_kind = defaultdict(set)
    entries = LogEntry.objects.exclude(content_type=None).exclude(object_id=None)
    for kind, object_id in entries.values_list("content_type", "object_id"):
        ids_by_kind[kind].add(object_id)
    return {
        (kind, str(pk))
        for kind, ids in ids_by_kind.items()
        if (model := ContentType.objects.get_for_id(kind).model_class())
        for pk in without_remains(model).filter(pk__in=ids).values_list("pk", flat=True)
    }


@job(Queue.SLOW, every=timedelta(days=1))
def prune_guests() -> None:
    """Delete the guests whose cookie has expired: nobody can be them again."""
    # The cookie is renewed at every move, but `last_played_at` only once in an interval.
    expired_before = timezone.now() - COOKIE_AGE - RENEWAL_INTERVAL
    expired = Player.objects.filter(user=None, last_played_at__lt=expired_before)
    ids = list(expired.values_list("pk", flat=True)[:GUESTS_AT_A_TIME])
    for pk in ids:
        with transaction.atomic():
            if guest := expired.select_for_update(no_key=True).filter(pk=pk).first():
                delete_player(guest)
    if len(ids) == GUESTS_AT_A_TIME:
        enqueue(prune_guests)
