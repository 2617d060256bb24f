from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("later_release", "0001_initial")]
    operations = [
        migrations.RunSQL("INSERT INTO later_release_note (league_id, text) SELECT id, 'About ' || name FROM rosters_league")
    ]
