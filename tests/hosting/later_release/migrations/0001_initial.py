from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rosters", "0001_initial")]
    operations = [
        migrations.CreateModel(
            "Note",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("league", models.ForeignKey("rosters.League", models.CASCADE, related_name="+")),
                ("text", models.TextField()),
            ],
        )
    ]
