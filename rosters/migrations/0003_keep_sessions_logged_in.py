from contextlib import suppress

from django.core import signing
from django.db import migrations

SALT = "django.contrib.sessions.SessionStore"


def name_the_stock_backend(apps, schema_editor):
    """A session names the backend that logged it in, and Django ignores it once that backend is gone."""
    sessions = apps.get_model("sessions", "Session").objects
    for key, stored in list(sessions.values_list("pk", "session_data")):
        with suppress(signing.BadSignature):  # signed with another secret, so it logs nobody in anyway
            data = signing.loads(stored, salt=SALT)
            if data.get("_auth_user_backend") == "rosters.authentication.Backend":
                data["_auth_user_backend"] = "django.contrib.auth.backends.ModelBackend"
                sessions.filter(pk=key).update(session_data=signing.dumps(data, salt=SALT, compress=True))


class Migration(migrations.Migration):
    dependencies = [("rosters", "0002_discord_id_digits"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(name_the_stock_backend, migrations.RunPython.noop)]
