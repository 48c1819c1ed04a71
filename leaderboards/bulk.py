"""Writing standings for many players at once."""

import json
from collections import defaultdict
from collections.abc import Sequence

from django.db import connection, transaction
from django.db.models import AutoField, JSONField, Model, QuerySet
from django.utils import timezone

from accounts.listing import listed_players
from accounts.models import Player
from games.models import Progress, Result
from leaderboards.models import Band, Rating, Standing
from leaderboards.standings import game_standings, rating_standings, total_standings

_PLAYERS_AT_ONCE = 500


@transaction.atomic
def rebuild_leaderboards() -> None:
    """Derive every standing afresh. Wins wait until this is done, so none is missed."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Progress._meta.db_table} IN EXCLUSIVE MODE")
    Standing.objects.all().delete()
    add_standings(listed_players())
    recount_bands()


def add_standings(players: QuerySet[Player]) -> None:
    """Store the rows of players who have none. `recount_bands` must follow."""
    now = timezone.now()
    player_ids = list(players.values_list("pk", flat=True))
    for start in range(0, len(player_ids), _PLAYERS_AT_ONCE):
        batch = player_ids[start : start + _PLAYERS_AT_ONCE]
        results = defaultdict(list)
        for result in Result.objects.filter(player__in=batch):
            results[result.player_id].append(result)
        rows = rating_standings(Rating.objects.filter(player__in=batch), now)
        for progress in Progress.objects.filter(player__in=batch):
            rows += game_standings(results[progress.player_id]) + total_standings(progress, now)
        insert_all(rows)


def recount_bands() -> None:
    Band.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Band._meta.db_table} (board, points, players) "
            f"SELECT board, points, COUNT(*) FROM {Standing._meta.db_table} GROUP BY board, points"
        )


def insert_all(rows: Sequence[Model]) -> None:
    """`bulk_create` for rows of one model; on Postgres by COPY, which is several times as fast."""
    if not rows:
        return
    model = type(rows[0])
    if connection.vendor != "postgresql":
        model._default_manager.bulk_create(rows)
        return
    fields = [field for field in model._meta.fields if not isinstance(field, AutoField)]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    names = [(field.attname, isinstance(field, JSONField)) for field in fields]
    statement = f"COPY {model._meta.db_table} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            values = vars(row)
            copy.write_row(
                [json.dumps(values[n]) if is_json else values[n] for n, is_json in names]
            )
