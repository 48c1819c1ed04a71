"""`Result.firsts` gets codes in place of English names. Whatever else it holds is left alone.

The entries keep their shape, so a process of the version before can still read them.
"""

import json
from collections import defaultdict
from typing import Any

from django.db import migrations, models

RESULTS_AT_A_TIME = 900  # within the oldest SQLite's limit on parameters

# All that any earlier version stored.
ENGLISH = {
    ("record", "best_time"): "Best time",
    ("record", "fewest_moves"): "Fewest moves",
    ("record", "longest_win_streak"): "Longest win streak",
    ("milestone", "first_win"): "First win",
    ("milestone", "steady_light"): "Steady light",
    ("milestone", "in_the_dark"): "In the dark",
    ("milestone", "week_of_dailies"): "A week of dailies",
    ("milestone", "month_of_dailies"): "A month of dailies",
    ("rank", "novice"): "Novice",
    ("rank", "apprentice"): "Apprentice",
    ("rank", "journeyman"): "Journeyman",
    ("rank", "master"): "Master",
    ("rank", "grandmaster"): "Grandmaster",
    ("unlock", "back_aurora"): "Aurora card back",
    ("unlock", "back_tide"): "Tide card back",
    ("unlock", "back_ember"): "Ember card back",
    ("unlock", "back_crown"): "Crown card back",
    ("unlock", "table_emerald"): "Emerald table",
    ("unlock", "table_plum"): "Plum table",
    ("unlock", "table_dawn"): "Dawn table",
    ("unlock", "table_aurora"): "Aurora table",
}
CODES = {(kind, english): code for (kind, code), english in ENGLISH.items()}


def renamed(first: Any, names: dict[tuple[str, str], str]) -> Any:
    match first:
        case {"kind": str(kind), "name": str(name)} if (kind, name) in names:
            return first | {"name": names[kind, name]}
    return first


def renaming(names: dict[tuple[str, str], str]) -> Any:
    def rename(apps: Any, schema_editor: Any) -> None:
        results = apps.get_model("games", "Result").objects
        # Most wins earn nothing. The lock keeps a running worker from adding to a row meanwhile.
        earning = results.exclude(firsts=[]).select_for_update(no_key=True).order_by("pk")
        last = 0
        while rows := list(earning.filter(pk__gt=last).values_list("pk", "firsts")[:RESULTS_AT_A_TIME]):
            last = rows[-1][0]
            # Few lists differ, so the rows that share one are written together.
            alike = defaultdict(list)
            for pk, old in rows:
                if isinstance(old, list) and (new := [renamed(each, names) for each in old]) != old:
                    alike[json.dumps(new)].append(pk)
            for text, ids in alike.items():
                results.filter(pk__in=ids).update(firsts=json.loads(text))

    return rename


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0011_compressed_outlooks'),
    ]

    operations = [
        # Only a label changes, which takes no SQL.
        migrations.AlterField(
            model_name='game',
            name='status',
            field=models.CharField(choices=[('playing', 'Playing'), ('won', 'Won'), ('abandoned', 'Abandoned'), ('set_aside', 'Set aside')], default='playing', max_length=9),
        ),
        migrations.RunPython(renaming(CODES), renaming(ENGLISH)),
    ]
