import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0004_mend_addresses'),
        ('games', '0004_offline_play'),
    ]

    operations = [
        migrations.CreateModel(
            name='Reminder',
            fields=[
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='reminder', serialize=False, to='accounts.player')),
                ('hour', models.PositiveSmallIntegerField(help_text="On the player's clock, or off.", null=True)),
                ('due_at', models.DateTimeField(db_index=True, null=True)),
                ('last_date', models.DateField(help_text='The daily that was last reminded of.', null=True)),
                ('last_sent_at', models.DateTimeField(null=True)),
                ('token', models.CharField(editable=False, max_length=32, unique=True)),
                ('origin', models.CharField(max_length=300)),
            ],
        ),
    ]
