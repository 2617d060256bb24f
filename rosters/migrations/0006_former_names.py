from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('rosters', '0005_claims_by_name_and_reset_salt'),
    ]

    operations = [
        migrations.AddField(
            model_name='player',
            name='former_names',
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
