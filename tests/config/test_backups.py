import json
import stat
import subprocess
import sys
from io import StringIO
from subprocess import PIPE
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from config.backups import saving
from config.backups.archive import MANIFEST
from config.models import Heartbeat
from rosters.common.snapshots import snapshot
from rosters.models import League, User

pytestmark = pytest.mark.django_db(transaction=True)

HALF_A_BACKUP = """
import pathlib, sys
from config.backups.drafts import replacing

with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"first half, ")
    print(flush=True)
    input()
    file.write(b"second half")
"""


@pytest.fixture
def file(tmp_path, owner):
    """A backup of Rift Night, which has been renamed since."""
    path = tmp_path / "site.backup"
    call_command("backup", path, verbosity=0)
    League.objects.update(name="Renamed")
    return path


def rewrite(path, change):
    """`change` edits the manifest and the other entries in place."""
    with ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(entries[MANIFEST])
    change(manifest, entries)
    with ZipFile(path, "w") as archive:
        for name, content in (entries | {MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, content)


def league_name():
    return League.objects.get().name


def assert_refused(file, reason, *options):
    with pytest.raises(CommandError, match=reason):
        call_command("restore", file, *options)
    assert (league_name(), User.objects.count()) == ("Renamed", 1)


def test_only_its_owner_can_read_a_backup(file):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_failed_backup_leaves_the_earlier_one(file, monkeypatch):
    def fill_the_disk(*args):
        raise OSError(28, "No space left on device")

    earlier = file.read_bytes()
    monkeypatch.setattr(saving, "write_manifest", fill_the_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", file)
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == {file: earlier}


def test_a_killed_backup_is_cleared_by_the_next_and_a_running_one_is_not(tmp_path):
    def half_written(name):
        process = subprocess.Popen([sys.executable, "-c", HALF_A_BACKUP, tmp_path / name], stdin=PIPE, stdout=PIPE)
        process.stdout.readline()
        return process

    with half_written("running") as running, half_written("killed") as killed:
        killed.kill()
        killed.wait()
        assert len(list(tmp_path.iterdir())) == 2
        call_command("backup", tmp_path / "next", verbosity=0)
        running.communicate(b"\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["next", "running"]
    assert (tmp_path / "running").read_bytes() == b"first half, second half"


def test_a_backup_never_overwrites_another_kind_of_file(tmp_path):
    notes, sheet = tmp_path / "notes.txt", tmp_path / "ratings.xlsx"
    notes.write_text("mine")
    with ZipFile(sheet, "w") as archive:
        archive.writestr("xl/workbook.xml", "mine")
    for path in (notes, sheet, tmp_path):
        with pytest.raises(CommandError, match="not an earlier backup"):
            call_command("backup", path)


def test_a_snapshot_misses_later_writes_and_does_not_hold_them_up(league):
    other = connection.copy()
    with snapshot():
        assert league_name() == "Rift Night"
        other.cursor().execute("UPDATE rosters_league SET name = 'Renamed'")
        other.close()
        assert league_name() == "Rift Night"
    assert league_name() == "Renamed"


def test_a_site_with_data_is_overwritten_only_after_a_yes(file, monkeypatch):
    def type_in(answer, is_terminal):
        monkeypatch.setattr(sys, "stdin", StringIO(answer))
        monkeypatch.setattr(sys.stdin, "isatty", lambda: is_terminal)

    for answer, is_terminal in (("yes\n", False), ("no\n", True), ("", True)):
        type_in(answer, is_terminal)
        assert_refused(file, "add --replace")
    type_in("yes\n", is_terminal=True)
    call_command("restore", file, verbosity=0)
    assert league_name() == "Rift Night"


@pytest.mark.parametrize("cut", [slice(0), slice(-30), slice(2000)])
def test_a_cut_file_is_refused(file, cut):
    file.write_bytes(file.read_bytes()[cut])
    assert_refused(file, "damaged, or is not an Evensides backup", "--replace")


def test_damage_found_halfway_changes_nothing(file):
    with ZipFile(file) as archive:
        entry = archive.getinfo("rosters_user/0.msgpack")
    content = bytearray(file.read_bytes())
    content[entry.header_offset + len(entry.FileHeader()) + entry.compress_size // 2] ^= 1
    file.write_bytes(content)
    assert_refused(file, "damaged", "--replace")


def test_rows_that_do_not_fit_together_change_nothing(file):
    rewrite(file, lambda manifest, entries: manifest["tables"]["rosters_user"].update(rows=0))
    assert_refused(file, "would not take the rows", "--replace")


@pytest.mark.parametrize("news", [{"format": 2}, {"migrations": [["rosters", "9999_future"]]}])
def test_a_newer_file_is_refused(file, news):
    rewrite(file, lambda manifest, entries: manifest.update(news))
    assert_refused(file, "Upgrade this one first", "--replace")


def test_an_older_file_is_migrated_on(file):
    def go_back_before_heartbeats(manifest, entries):
        manifest["migrations"] = [migration for migration in manifest["migrations"] if migration[0] != "config"]
        del manifest["tables"][Heartbeat._meta.db_table]

    rewrite(file, go_back_before_heartbeats)
    call_command("restore", file, "--noinput", verbosity=0)
    assert (league_name(), Heartbeat.objects.count()) == ("Rift Night", 0)


def test_every_migration_can_run_inside_a_restore_s_transaction():
    assert [name for name, migration in MigrationLoader(None).disk_migrations.items() if not migration.atomic] == []
