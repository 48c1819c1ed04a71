"""Going back, every packed game gets its rows again. Going forward there is nothing to do.

It is apart from the schema's change, which Postgres refuses in a transaction that has written rows.
"""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import Max

from games.packs.format import EVENT_COLUMNS, STEP_COLUMNS, Columns


def unpack_all(apps: Any, schema_editor: Any) -> None:
    Game, Pack, Review, Step = (apps.get_model("games", name) for name in ("Game", "Pack", "Review", "Step"))
    # Earlier code does not know of outlooks that wait in another table.
    Review.objects.filter(is_ready=False).update(outlooks={}, steps_done=0)
    apps.get_model("games", "ReviewedStep").objects.all().delete()

    # Reviews' links hold step ids, so these are kept, unless a restore has let others take them.
    for may_renumber in (False, True):
        for game_id in list(Pack.objects.values_list("game", flat=True)):
            pack = Pack.objects.get(game=game_id)
            ids = Columns(STEP_COLUMNS, pack.steps)["id"]
            if may_renumber:
                highest = Step.objects.aggregate(highest=Max("id"))["highest"]
                _unpack(apps, pack, {old: new for new, old in enumerate(ids, start=highest + 1)})
            elif not Step.objects.filter(id__in=ids).exists():
                _unpack(apps, pack, {old: old for old in ids})
    Game.objects.filter(is_packed=True).update(is_packed=False)
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [Step]):
        schema_editor.execute(statement)


def _unpack(apps: Any, pack: Any, new_ids: dict[int, int]) -> None:
    for name, part, columns in (("Step", pack.steps, STEP_COLUMNS), ("Event", pack.log, EVENT_COLUMNS)):
        model, rows = apps.get_model("games", name), []
        for values in Columns(columns, part).rows():
            fields = dict(zip(columns, values))
            for key in fields.keys() & {"id", "parent_id", "step_id"}:
                fields[key] = new_ids.get(fields[key])
            rows.append(model(game_id=pack.game_id, **fields))
        model.objects.bulk_create(rows, batch_size=500)
    for review in apps.get_model("games", "Review").objects.filter(game=pack.game_id):
        review.outlooks = {str(new_ids[int(old)]): each for old, each in review.outlooks.items()}
        review.save()
    pack.delete()


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0009_packs'),
    ]

    operations = [
        migrations.RunPython(migrations.RunPython.noop, unpack_all),
    ]
