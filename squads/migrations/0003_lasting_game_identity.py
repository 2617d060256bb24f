import squads.models.results
from django.db import migrations, models
from django.db.models.functions import Cast, Concat, Left


def tell_games_apart(apps, schema_editor):
    """Adding the column gave every game the same random value."""
    apps.get_model("squads", "Result").objects.update(uid=Concat(Left("uid", 11), Cast("pk", models.CharField())))


class Migration(migrations.Migration):

    dependencies = [
        ('squads', '0002_event'),
    ]

    operations = [
        migrations.AddField(
            model_name='result',
            name='source_file',
            field=models.CharField(blank=True, help_text='Shared by the games of one imported file.', max_length=32),
        ),
        migrations.AddField(
            model_name='result',
            name='source_key',
            field=models.CharField(blank=True, help_text="The game's label in that file.", max_length=100),
        ),
        migrations.AddField(
            model_name='result',
            name='uid',
            field=models.CharField(default=squads.models.results.game_uid, help_text='Names the game in exports, for good.', max_length=32),
        ),
        migrations.AlterField(
            model_name='result',
            name='fingerprint',
            field=models.CharField(blank=True, help_text='A digest of what that file said of it.', max_length=64),
        ),
        migrations.RunPython(tell_games_apart, migrations.RunPython.noop),
    ]
