from io import StringIO
from pathlib import Path
from zipfile import ZIP_BZIP2

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command

from rosters.models import League, Player
from rosters.players.services.players import add_player
from rosters.players.services.ratings import mean_ratings, rate_players, raters_of, retire_ratings
from squads.lifecycle.moving import archive
from tests.conftest import api_of, browser_of
from tests.squads.lifecycle.archives import EXPORT, SMALLEST, exported, files_of, imported, tables_in, unzipped, zipped
from tests.squads.results.scenes import seat_in

KEPT = sorted(Path(__file__).with_name("exports").glob("*.zip"))
OLD = {
    "players.csv": "Name,Rating,Tags,Discord ID\r\nAna,3,,\r\n",
    "results.csv": "game,team,player,won,date,score\r\n",
}


def having(**tables):
    return zipped(files_of(SMALLEST | tables))


def test_the_page_imports_and_a_refusal_keeps_the_name(site_admin):
    browser = browser_of(site_admin)
    assert "/import-league/" in browser.get("/new-league/").text
    refused = browser.post("/import-league/", {"file": ContentFile(b"words", "a.zip"), "name": "Typed"}).text
    assert "not a ZIP file" in refused
    assert 'value="Typed"' in refused
    assert browser.post("/import-league/", {"file": ContentFile(EXPORT, "a.zip")}).url == "/leagues/moved/"
    assert site_admin.memberships.get().is_owner


def test_rest_imports_under_a_free_slug(site_admin):
    def post(**more):
        body = {"file": ContentFile(EXPORT, "a.zip"), **more}
        return api_of(site_admin).post("/api/v1/leagues/import/", body, format="multipart").json()["slug"]

    assert post() == "moved"
    assert post().startswith("moved-")
    assert post(name="Import") == "import-league"


def test_the_command_imports(site_admin, outsider, tmp_path):
    (path := tmp_path / "a.zip").write_bytes(EXPORT)
    said = call_command("import_league", path, owner=site_admin.username, stdout=StringIO())
    assert said == "Moved is at /leagues/moved/. Players: 1. Results: 0."
    with pytest.raises(CommandError, match="may not create leagues"):
        call_command("import_league", path, owner=outsider.user.username)


def test_raters_stay_apart_under_their_names(club, owner, admin, site_admin):
    ana = add_player(club, "Ana")
    for someone, rating in ((owner, 4), (admin, 8)):
        rate_players(seat_in(club, someone), {ana: rating})
    moved = imported(site_admin, exported(imported(site_admin, exported(club))))
    assert list(mean_ratings(moved).values()) == [6]
    first, second = (f"{someone.user.username} (before the move)" for someone in (owner, admin))
    assert {rater.username for rater in raters_of(moved)} == {first, second}
    assert retire_ratings(moved, first) == 1
    assert list(mean_ratings(moved).values()) == [8]


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.name)
def test_an_export_of_each_version_still_imports_whole(path, site_admin):
    """These files are never made again. If this fails, follow the rule at the top of tables.py."""
    then = tables_in(path.read_bytes())
    now = tables_in(exported(imported(site_admin, path.read_bytes())))
    assert {name: len(now[name]) for name in then} == {name: len(rows) for name, rows in then.items()}


@pytest.mark.parametrize("files", [unzipped(EXPORT), OLD], ids=["today", "0.1.0"])
@pytest.mark.parametrize("separator", ["/", "\\"])
def test_an_export_that_was_zipped_again_imports(files, separator, site_admin):
    again = {f"My club/{name}".replace("/", separator): content for name, content in files.items()}
    litter = {f"__MACOSX/My club/._{Path(name).name}": b"\0\5\26\7" for name in files}
    content = zipped({"My club/": b"", "My club/.DS_Store": b"\0", **litter, **again})
    assert imported(site_admin, content).players.get().name == "Ana"


PLAYERS = files_of(SMALLEST)["tables/players.jsonl"]
GAME = {"id": 1, "name_a": "A", "name_b": "B", "played_at": "2026-01-01T00:00:00Z"}
REFUSED = {
    "not a ZIP": EXPORT[:-30],
    "not a league’s export": zipped({"notes.txt": "Hello"}),
    "200 files at most": zipped(dict.fromkeys(map(str, range(201)), "")),
    "unusual way": zipped(files_of(SMALLEST), ZIP_BZIP2),
    "more than one league.json": zipped(files_of(SMALLEST) | {"other/league.json": "{}"}),
    "league.json is missing": zipped({"players.jsonl": PLAYERS, **OLD}),
    "seasons.jsonl is missing": zipped(files_of(SMALLEST, rows={"settings": 1, "seasons": 1})),
    "newer Evensides": zipped(files_of(SMALLEST, version=2)),
    "Update this site": having(players=[{"id": 1, "name": "Ana", "user": 1}]),
    "1,000,000 rows at most": zipped(files_of(SMALLEST, rows={"seats": 1_000_001})),
    "20,000 results at most": zipped(files_of(SMALLEST, rows={"results": 20_001})),
    "should have 1 rows": zipped(files_of(SMALLEST) | {"tables/players.jsonl": PLAYERS + '\n[2, "Bo"]'}),
    "there is no league": having(settings=[]),
    "a column is missing": having(players=[{"name": "Ana"}]),
    "row 1 of players.jsonl": having(players=[{"id": 1, "name": "A" * 81}]),
    "matching regex": having(players=[{"id": 1, "name": "Ana", "discord_id": "@everyone"}]),
    "null character": having(players=[{"id": 1, "name": "A\0"}]),
    "ids do not rise": having(players=[{"id": 2, "name": "Ana"}, {"id": 1, "name": "Bo"}]),
    "same name or record twice": having(players=[{"id": 1, "name": "Ana"}, {"id": 2, "name": "ana"}]),
    "player 2 is not in the export": having(ratings=[{"player": 2, "value": 1}]),
    "starts_at is out of range": having(seasons=[{"name": "One", "starts_at": "0001-01-01T00:00:00+14:00"}]),
    "result 1: Each team needs": having(results=[GAME], appearances=[{"result": 1, "player": 1, "side": 0}]),
    "a revision is missing": having(sheets=[{"id": 1, "kind": "draw"}]),
    "fits no player": zipped(files_of(SMALLEST, riot_ids=[[1, "Ana#EUW"]])),
    "results.csv: ": zipped(
        OLD | {"results.csv": "game,team,player,won,date\n1,A,Ana,1,2999-01-01\n1,B,Bo,0,2999-01-01"}
    ),
}


@pytest.mark.parametrize("sentence", REFUSED)
def test_a_bad_archive_gets_a_sentence_and_leaves_nothing(sentence, site_admin):
    with pytest.raises(ValidationError, match=sentence):
        imported(site_admin, REFUSED[sentence])
    assert not League.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_UNPACKED_BYTES"])
def test_sizes_are_capped(limit, site_admin, monkeypatch):
    monkeypatch.setattr(archive, limit, 100)
    with pytest.raises(ValidationError, match="MB at most"):
        imported(site_admin, EXPORT)
