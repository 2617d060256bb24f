"""Whole sites, moved between the two databases by the real commands."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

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
ONE_LARGE_LEAGUE = """
from secrets import token_hex
from rosters.models import League

league = League.objects.create(name="Kept", slug="kept")
league.players.create(name="Much tagged", tags=[token_hex(10) for _ in range(10_000)])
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


@pytest.fixture(scope="module")
def backup(tmp_path_factory, migrated_folder):
    """Of a site with one league, called Saved."""
    site = Site(tmp_path_factory.mktemp("saved"))
    site.copy_data(migrated_folder)
    python(site, "from rosters.models import League; League.objects.create(name='Saved', slug='saved')")
    site.run("backup", "site.backup")
    return site.folder / "site.backup"


def attempt_on_a_small_disk(site, size, *args):
    """No file of the command's may grow past `size` bytes."""
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    small = Site(site.folder)
    small.command = [sys.executable, "-B", "-c", f"{limit}; from config.cli import main; main()"]
    return small.attempt(*args)


def test_a_disk_that_is_too_small_gets_one_sentence_and_loses_nothing(site, backup):
    python(site, ONE_LARGE_LEAGUE)
    (folder := site.folder / "backups").mkdir()

    saving = attempt_on_a_small_disk(site, 50_000, "backup", "backups/new")
    assert (saving.returncode, saving.stderr) == (1, "CommandError: Cannot write backups/new: File too large.\n")
    assert list(folder.iterdir()) == []

    (killed := folder / ".evensides-draft-killed").mkdir()
    (killed / "backup").write_text("what fills the disk")
    stuck = attempt_on_a_small_disk(site, 0, "backup", "backups/new")
    assert stuck.stderr.startswith("Evensides cannot use the SQLite database")
    assert list(folder.iterdir()) == []

    restoring = attempt_on_a_small_disk(site, 50_000, "restore", backup, "--replace")
    assert (restoring.returncode, restoring.stderr.count("\n")) == (1, 1)
    assert "so it is as it was" in restoring.stderr
    assert sql(site, "SELECT name FROM rosters_league") == "Kept"
    assert sql(site, "PRAGMA integrity_check") == "ok"


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_later_release_restores_today_s_backup(site, backup, database, request):
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.hosting.later_release.settings"
    if database == "PostgreSQL":
        site.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    site.run("restore", backup)
    assert sql(site, "SELECT text || ', page ' || page FROM later_release_note") == "About Saved, page 1"
