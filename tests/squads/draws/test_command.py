import json
import os
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from tests.squads.draws.conftest import ONE_TO_TEN

TITLED = f"Thursday:\n{ONE_TO_TEN}"


@pytest.fixture
def listed(tmp_path):
    path = tmp_path / "people.csv"
    path.write_bytes("Zoë;7,5\nBo;2,5\nCy;6\nDi;4".encode("windows-1252"))
    return path


def test_the_command_gives_the_json_of_rest_and_needs_no_data_folder(tmp_path):
    ran = subprocess.run(
        [sys.executable, settings.PACKAGE_DIR.parent / "manage.py", "draw", "-", "--size=3", "--seed=0", "--json"],
        input=TITLED.encode(),
        env=os.environ | {"EVENSIDES_DATA_DIR": str(tmp_path / "data")},
        capture_output=True,
        check=True,
    )
    assert json.loads(ran.stdout) == APIClient().post("/api/v1/draws/", {"text": TITLED, "size": 3, "seed": 0}).json()
    assert not (tmp_path / "data").exists()


def test_names_are_printed_whatever_the_systems_code_page():
    ran = subprocess.run(
        [sys.executable, settings.PACKAGE_DIR.parent / "manage.py", "draw", "-", "--teams=2"],
        input="李雷\nŁucja".encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert {"- 李雷", "- Łucja"} < set(ran.stdout.decode().splitlines())


def test_teams_are_printed_and_the_readers_notes_go_beside_them(listed, capsys):
    call_command("draw", listed, "--teams=2", "--seed=3")
    out, err = capsys.readouterr()
    assert "(average 5.0)\n- Bo, 2.5\n- Zoë, 7.5\n" in out
    assert out.endswith("Gap 0.0. This is the best possible. Seed 3.\n")
    assert "read as windows-1252" in err


def test_columns_and_lines_can_be_named(tmp_path, capsys):
    path = tmp_path / "class.csv"
    path.write_text("Name,Age,Quiz,Role\nAnn,9,4,Student\nBo,9,absent,Student\nCy,8,2,Student\nDi,40,3,Teacher")
    call_command("draw", path, "--teams=2", "--column=Quiz=rating", "--put-in=5", "--leave-out=4")
    out, err = capsys.readouterr()
    assert {line for line in out.splitlines() if line.startswith("-")} == {"- Ann, 4", "- Bo", "- Di, 3"}
    assert "Line 3: “absent” is not a rating" in err


@pytest.mark.parametrize(("option", "cause"), [("--teams=5", "cannot fill"), ("--size=0", "at least one")])
def test_what_cannot_be_drawn_is_explained(listed, option, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("draw", listed, option)
