"""What `evensides` says when it is asked for help, and when it cannot start."""

import os
import re

import pytest
from django.core.management import get_commands

from config.cli import COMMANDS
from tests.servers import program


@pytest.mark.parametrize("words", [[], ["help"], ["--help"]])
def test_help_lists_our_commands_and_needs_no_site(empty_site, words):
    listed = {line.split()[0] for line in empty_site.run(*words).splitlines() if line.startswith("  ")}
    ours = {name for name, app in get_commands().items() if app in {"config", "rosters", "riot_sync", "squads"}}
    assert listed == set(COMMANDS) == ours | {"check"}
    assert not empty_site.data.exists()


def test_an_old_name_of_the_sites_time_zone_works(site):
    site.env["EVENSIDES_TIME_ZONE"] = "Asia/Calcutta"
    assert "TIME_ZONE = 'Asia/Kolkata'" in site.run("diffsettings")


@pytest.fixture
def folder(site):
    if os.geteuid() == 0:  # who may otherwise write to anything
        site.command = [program("setpriv"), "--bounding-set=-dac_override", *site.command]
    yield site.data
    site.data.chmod(0o700)


def assert_serve_says(site, words):
    assert site.spawn("serve", "--port", str(site.port)).wait(60) == 1
    [sentence] = site.log.read_text().splitlines()
    assert re.search(words, sentence)
    assert site.env["EVENSIDES_DATA_DIR"] in sentence


@pytest.mark.parametrize("lacks", ["", "secret", "evensides.sqlite3.lock"])
def test_a_read_only_folder_gets_one_sentence(site, folder, lacks):
    if lacks:
        (folder / lacks).unlink()
    folder.chmod(0o500)
    assert_serve_says(site, "may write to")


def test_a_read_only_database_gets_one_sentence(site, folder):
    (folder / "evensides.sqlite3").chmod(0o400)
    assert_serve_says(site, "may write to")


@pytest.mark.parametrize("kept_bytes", [0, 4096])
def test_a_damaged_database_gets_one_sentence(site, folder, kept_bytes):
    database = folder / "evensides.sqlite3"
    database.write_bytes(database.read_bytes()[:kept_bytes] + 10_000 * b"junk")
    assert_serve_says(site, "restore a backup")


def test_a_disk_without_room_gets_one_sentence(empty_site):
    site = empty_site
    site.command = [program("prlimit"), "--fsize=20000", *site.command]
    site.env["PYTHONDONTWRITEBYTECODE"] = "1"
    assert_serve_says(site, "the disk has room")
