import json

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.files import Person, read_people
from rosters.players.services.players import add_player
from rosters.players.services.ratings import mean_ratings, rate_players
from squads.profiles.exporting import export_players
from tests.conftest import api_of, browser_of
from tests.people import import_people

BOX, CLUB_BOX = "/leagues/rift/players/import/", "/leagues/club/players/import/"


def accounts(league):
    return {link.player.name: link.account.riot_id for link in league.account_links.all()}


def ratings(league):
    means = mean_ratings(league)
    return {player.name: means.get(player.pk) for player in league.players.all()}


@pytest.fixture
def thursday(organiser):
    return import_people(organiser, [Person("Sam", 8)], "Thursday").roster


def test_a_faulty_list_stays_in_the_box_with_its_lines_named(club, organiser):
    page = browser_of(organiser).post(CLUB_BOX, {"text": "Ann, 7\nBo, 1,500\nAnn, 3"}).text
    assert "Line 2:" in page
    assert "Line 3:" in page
    assert "Ann, 7\nBo, 1,500\nAnn, 3</textarea>" in page
    assert not club.players.exists()


def test_repeated_names_can_be_kept(club, organiser):
    sent = {"text": "Emma\nEmma", "number_repeats": "on"}
    assert "kept as “Emma (2)”" in browser_of(organiser).post(CLUB_BOX, sent, follow=True).text
    assert list(ratings(club)) == ["Emma", "Emma (2)"]


def test_an_upload_is_previewed_in_the_chosen_encoding_and_not_saved(club, organiser):
    sent = {"file": SimpleUploadedFile("class.csv", "Юлия;7,5".encode("windows-1251")), "encoding": "windows-1251"}
    assert "Юлия</strong></bdi> 7.5" in browser_of(organiser).post("/leagues/club/players/preview/", sent).text
    assert not club.players.exists()


def test_an_upload_does_not_replace_typing(club, organiser):
    page = browser_of(organiser).post(CLUB_BOX, {"text": "Ann", "file": SimpleUploadedFile("a.csv", b"Bo")}).text
    assert "both a typed list and a file" in page
    assert "Ann</textarea>" in page
    assert not club.players.exists()


def test_corrections_count_and_reserves_are_added(club, organiser):
    told = json.dumps({"columns": {"3": "rating"}, "people": {"Bo": "out", "Cy": "reserve"}})
    browser_of(organiser).post(CLUB_BOX, {"text": "Name,Rating,Quiz\nAnn,1,7\nBo,2,8\nCy,3,9", "corrections": told})
    assert ratings(club) == {"Ann": 7, "Cy": 9}


@pytest.mark.parametrize(("button", "rating"), [("seen", 1), ("keep", 8)])
def test_a_new_roster_asks_before_it_rates_another_rosters_player(club, organiser, thursday, button, rating):
    browser, sent = browser_of(organiser), {"text": "Sam, 1\nBo, 2", "roster": "Juniors"}
    asked = browser.post(CLUB_BOX, sent)
    assert "your rating: 8 → 1; joins Juniors" in asked.text
    assert (ratings(club), club.rosters.count()) == ({"Sam": 8}, 1)
    browser.post(CLUB_BOX, sent | {button: asked.context["plan"].version})
    assert (ratings(club), club.rosters.get(name="Juniors").players.count()) == ({"Sam": rating, "Bo": 2}, 2)


def test_a_new_roster_asks_before_it_goes_into_its_namesake(organiser, thursday):
    assert "is a roster already" in browser_of(organiser).post(CLUB_BOX, {"text": "Bo", "roster": "thursday"}).text
    assert thursday.players.count() == 1


def test_a_confirmation_holds_only_for_the_changes_that_were_shown(club, organiser, thursday):
    browser = browser_of(organiser)
    seen = browser.post(CLUB_BOX, {"text": "Sam, 1"}).context["plan"].version
    rate_players(organiser, {club.players.get(): 9})
    assert "your rating: 9 → 1" in browser.post(CLUB_BOX, {"text": "Sam, 1", "seen": seen}).text
    assert ratings(club) == {"Sam": 9}


def test_rest_reports_the_changes_and_can_name_the_columns(club, organiser, thursday):
    api, path = api_of(organiser), f"/api/v1{CLUB_BOX}"
    sent = {"text": "Name,Quiz 1,Quiz 2\nSam,3,1\nBo,4,2", "columns": {"Quiz 2": "rating"}}
    preview = api.post(path, sent | {"preview": True}).json()
    assert preview["changes"] == [{"name": "Sam", "player": club.players.get().pk, "what": ["your rating: 8 → 1"]}]
    assert [column["meaning"] for column in preview["reading"]["columns"]] == ["name", "unused", "rating"]
    assert "“Quiz 1” was not used" in preview["notes"][0]
    assert (api.post(path, sent | {"seen": "earlier"}).status_code, ratings(club)) == (400, {"Sam": 8})
    assert api.post(path, sent | {"seen": preview["version"]}).json()["changes"] == preview["changes"]
    assert ratings(club) == {"Sam": 1, "Bo": 2}


def test_a_paste_tells_new_known_and_unread_apart(league, admin):
    add_player(league, "birch")
    api, path = api_of(admin), "/api/v1/leagues/rift/players/paste/"
    api.post(path, {"text": "Aster#SG2"})
    text = "ASTER#sg2 joined the lobby\nAster#EUW\nBirch#0001\nhello\nCedar#NA1, Cedar#NA2"
    done = api.post(path, {"text": text}).json()
    assert [len(done[kind]) for kind in ("added", "linked", "known", "unread")] == [3, 1, 1, 1]
    assert accounts(league) == {
        "Aster": "Aster#SG2",
        "Aster#EUW": "Aster#EUW",
        "birch": "Birch#0001",
        "Cedar": "Cedar#NA1",
        "Cedar#NA2": "Cedar#NA2",
    }


@pytest.mark.parametrize(("key", "syncs"), [("", 0), ("a-key", 1)])
def test_the_box_takes_names_and_riot_ids_and_starts_a_sync(league, admin, settings, key, syncs):
    settings.RIOT_API_KEY = key
    browser_of(admin).post(BOX, {"text": "Dana\nhttps://op.gg/lol/multisearch/euw?summoners=Aster%23SG2,Big+Bo%230001"})
    assert accounts(league) == {"Aster": "Aster#SG2", "Big Bo": "Big Bo#0001"}
    assert (league.players.count(), league.syncs.count()) == (3, syncs)


def test_a_riot_id_finds_its_player_and_a_namesake_is_asked_about(league, admin):
    import_people(admin, [Person("Ann", riot_ids=("Aster#SG2",)), Person("Birch")])
    browser = browser_of(admin)
    assert "Added 0 new" in browser.post(BOX, {"text": "aster#sg2"}, follow=True).text
    assert "gets the account Birch#EUW" in browser.post(BOX, {"text": "Birch#EUW"}).text
    assert accounts(league) == {"Ann": "Aster#SG2"}


def test_tier_and_position_set_the_rank_and_roles(league, admin):
    browser_of(admin).post(BOX, {"text": "Name,Tier,Position\nAnn,Gold 2,mid/top\nBo,Iron 4,Support"})
    stored = league.players.values_list("entered_rank", "main_role", "offered_roles")
    assert list(stored) == [(1400, "MID", ["TOP"]), (0, "SUPPORT", [])]


def test_an_export_rebuilds_the_players_in_another_league(league, admin, outsider):
    ann = add_player(league, '=Ann, "A"', tags=["a b", "c"], discord_id="1" * 18, main_role="BOT", entered_rank=1234)
    rate_players(admin, {ann: 7.5})
    import_people(admin, read_people('Name,Riot IDs\n"=Ann, ""A""","One#EUW, Two#EUW"\nAster,Aster#SG2').people)
    exported = export_players(league)
    assert import_people(outsider, read_people(exported.encode(), lol=True).people).added == 2
    assert export_players(outsider.league) == exported
    assert '"One#EUW, Two#EUW",BOT,Gold IV 34 LP' in exported
    assert import_people(outsider, read_people(exported).people).updated == 0


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("Ann,Aster#SG2\nBo,nope", "Line 3: “nope”"), ("Ann,Aster#SG2\nBo,aster#sg2", "already belongs to Ann")],
)
def test_a_bad_riot_id_in_a_list_imports_nothing(league, admin, rows, cause):
    with pytest.raises(ValidationError, match=cause):
        import_people(admin, read_people(f"Name,Riot ID\n{rows}").people)
    assert not league.players.exists()


def test_a_rated_league_takes_nothing_of_league_of_legends(club, organiser):
    import_people(organiser, read_people("Name,Rating,Riot ID,Main role,Rank\nAnn,7,Aster#SG2,top,Gold 2").people)
    assert club.players.values_list("main_role", "entered_rank", "account_links").get() == ("", None, None)
