from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("later_release", "0002_fill")]
    operations = [migrations.AddField("Note", "page", models.IntegerField(default=1))]
