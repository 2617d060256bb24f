"""Whole sites, moved between the two databases by the real commands."""

import json
import sqlite3
from contextlib import closing

from tests.hosting.visitors import sql
from tests.processes import Site

FILL = r"""
from django.contrib.auth.models import Permission
from rosters.models import League, User
from squads.lifecycle.demo import open_demo
from squads.profiles.services.erasing import erase_player

open_demo()
league = League.objects.get()
erase_player(league.players.last())
league.players.create(name="Zoë \\N\t'고사리' 🎲", tags=["a\nb", "%s"])
User.objects.get().user_permissions.set(Permission.objects.all()[:3])
User.objects.create(pk=500, username="gone").delete()
"""
DUMP = """
import json
from django.apps import apps

print(json.dumps(
    {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in apps.get_models(True)},
    default=lambda value: value.isoformat() if hasattr(value, "isoformat") else bytes(value).hex(),
))
"""
NEXT_USER_ID = "from rosters.models import User; print(User.objects.create(username='new').pk)"


def python(site, code):
    return site.run("shell", "-v0", "-c", code)


def test_the_demo_goes_to_postgresql_and_back_with_every_row(site, postgres, tmp_path):
    python(site, FILL)
    rows = json.loads(python(site, DUMP))
    assert all(rows[model] for model in ("riot_sync.Match", "squads.Result", "rosters.User_user_permissions"))
    assert any(player["is_erased"] for player in rows["rosters.Player"])

    file = tmp_path / "site.backup"
    with closing(sqlite3.connect(site.folder / "data/evensides.sqlite3")) as writer:
        writer.execute("DELETE FROM rosters_player")  # holds the write lock, and never commits
        site.run("backup", file)

    moved, back = Site(tmp_path / "moved"), Site(tmp_path / "back")
    moved.env["DATABASE_URL"] = postgres.new_database()
    moved.run("restore", file)
    assert json.loads(python(moved, DUMP)) == rows
    moved.run("backup", file)
    assert python(moved, NEXT_USER_ID) == "501\n"

    back.run("restore", file)
    assert json.loads(python(back, DUMP)) == rows
    assert python(back, NEXT_USER_ID) == "501\n"
    assert sql(back, "PRAGMA integrity_check") == "ok"
