from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def search_the_unknown_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The deep search is stronger, so what it gave up on before deserves another try."""
    verdicts = apps.get_model("games", "CachedVerdict").objects.using(schema_editor.connection.alias)
    verdicts.filter(verdict="unknown", searched_deeply=True).update(searched_deeply=False)


class Migration(migrations.Migration):

    dependencies = [
        ("games", "0005_reminders"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ordinary", "Ordinary"),
                    ("daily", "Daily"),
                    ("pasted", "Pasted"),
                    ("imported", "Imported"),
                ],
                default="ordinary",
                max_length=8,
            ),
        ),
        migrations.RunPython(search_the_unknown_again, migrations.RunPython.noop),
    ]
