"""The site as a package, far from the checkout."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.hosting.visitors import League, Visitor, admin_script, point_at
from tests.processes import missing
from tests.servers import program

CHECKOUT = Path(__file__).parents[2]
PACKAGES = ("config", "riot_sync", "rosters", "squads", "templates")
NOT_OF_THE_SITE = shutil.ignore_patterns("__pycache__")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def uv():
    return os.environ.get("UV") or shutil.which("uv") or missing("uv is not on PATH")


def as_wheel(source):
    run(uv(), "build", cwd=source)  # through an sdist, as a release is built
    return next(source.glob("dist/*.whl"))


def as_git_url(source):
    git = program("git")
    run(git, "init", cwd=source)
    run(git, "add", ".", cwd=source)
    run(git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[as_wheel, as_git_url])
def installed(request, empty_site, tmp_path):
    """A fresh environment with only what the package asks for."""
    source, environment = tmp_path / "source", tmp_path / "environment"
    for package in PACKAGES:
        shutil.copytree(CHECKOUT / package, source / package, ignore=NOT_OF_THE_SITE)
    # In a git worktree, .git is a file, and a copy of it would send our commit to the developer's own branch.
    for file in (path for path in CHECKOUT.iterdir() if path.is_file() and path.name != ".git"):
        shutil.copy(file, source)
    run(uv(), "venv", "--python", sysconfig.get_path("scripts") + "/python", environment)
    run(uv(), "pip", "install", "--python", environment, request.param(source), cwd=tmp_path)
    shutil.rmtree(source)
    empty_site.command = [environment / "bin" / "evensides"]
    return empty_site


def test_it_does_its_main_job(installed, riot, expected):
    point_at(installed, riot)
    installed.serve()
    league = League(admin_script(installed), "Rift Night", list(expected)[:2])
    league.start_sync()
    league.wait_until_synced()
    league.assert_profiles(expected)
    league.players |= {name: league.call("POST", "players/", {"name": name})["id"] for name in "ABCDEFGH"}
    lineup = league.make_lineup()
    assert lineup["report"]["sections"]

    visitor = Visitor(installed.url)
    visitor.log_in()
    for path in ("/", "/api/v1/docs/", lineup["url"].removeprefix(installed.url)):
        page = visitor.get(path)
        files = set(re.findall(r'"(/static/[^"#]+)', page.text))
        assert page.ok
        assert {visitor.get(file).status_code for file in files} == {200}
