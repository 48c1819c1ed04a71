from typing import Any

from django.db import migrations

from core.db.fields import CompressedJSONField

REVIEWS_AT_A_TIME = 200


def copying(source: str, target: str) -> Any:
    def copy(apps: Any, schema_editor: Any) -> None:
        reviews = apps.get_model("games", "Review").objects
        ids = list(reviews.values_list("pk", flat=True))
        for start in range(0, len(ids), REVIEWS_AT_A_TIME):
            some = reviews.filter(pk__in=ids[start : start + REVIEWS_AT_A_TIME])
            for pk, outlooks in list(some.values_list("pk", source)):
                if outlooks:
                    reviews.filter(pk=pk).update(**{target: outlooks})

    return copy


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0010_unpack_going_back'),
    ]

    operations = [
        migrations.RenameField(model_name='review', old_name='outlooks', new_name='plain_outlooks'),
        migrations.AddField(
            model_name='review',
            name='outlooks',
            field=CompressedJSONField(default=dict, help_text='By step id.'),
        ),
        migrations.RunPython(
            copying('plain_outlooks', 'outlooks'), copying('outlooks', 'plain_outlooks')
        ),
        migrations.RemoveField(model_name='review', name='plain_outlooks'),
    ]
