import pytest
from django.core.exceptions import ValidationError

from rosters.files import read_people
from rosters.players.services.players import add_player
from rosters.players.services.ratings import rate_players
from squads.profiles.exporting import export_players
from squads.profiles.services.adding import import_players, paste_riot_ids
from tests.conftest import browser_of


def accounts(league):
    return {link.player.name: link.account.riot_id for link in league.account_links.all()}


def test_a_paste_tells_new_known_and_unread_apart(league):
    add_player(league, "birch")
    paste_riot_ids(league, "Aster#SG2")
    done = paste_riot_ids(league, "ASTER#sg2 joined the lobby\nAster#EUW\nBirch#0001\nhello\nCedar#NA1, Cedar#NA2")
    assert [len(ids) for ids in (done.added, done.linked, done.known, done.unread)] == [3, 1, 1, 1]
    assert accounts(league) == {
        "Aster": "Aster#SG2",
        "Aster#EUW": "Aster#EUW",
        "birch": "Birch#0001",
        "Cedar": "Cedar#NA1",
        "Cedar#NA2": "Cedar#NA2",
    }


@pytest.mark.parametrize(("key", "syncs"), [("", 0), ("a-key", 1)])
def test_a_paste_starts_a_sync_when_the_site_has_a_key(league, admin, settings, key, syncs):
    settings.RIOT_API_KEY = key
    link = "https://op.gg/lol/multisearch/euw?summoners=Aster%23SG2,Birch+Tree%230001,nobody"
    page = browser_of(admin).post("/leagues/rift/players/paste/", {"paste-text": link}, follow=True).text
    assert "Added: Aster#SG2 and Birch Tree#0001." in page
    assert "Not read as a Riot ID: “nobody”" in page
    assert league.syncs.count() == syncs


def test_an_unreadable_paste_stays_in_the_box(admin):
    page = browser_of(admin).post("/leagues/rift/players/paste/", {"paste-text": "Aster"}).text
    assert "There is no Riot ID" in page
    assert "Aster</textarea>" in page


def test_an_export_rebuilds_the_players_in_another_league(league, admin, outsider):
    paste_riot_ids(league, "Aster#SG2")
    ann = add_player(league, '=Ann, "A"', tags=["a b", "c"], discord_id="1" * 18, main_role="BOT", entered_rank=1234)
    rate_players(admin, {ann: 7.5})
    import_players(admin, read_people('Name,Riot IDs\n"=Ann, ""A""","One#EUW, Two#EUW"').people)
    exported = export_players(league)
    assert import_players(outsider, read_people(exported.encode()).people).added == 2
    assert export_players(outsider.league) == exported
    assert '"One#EUW, Two#EUW",BOT,Gold IV 34 LP' in exported
    assert import_players(outsider, read_people(exported).people).updated == 0


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("Ann,Aster#SG2\nBo,nope", "Line 3: “nope”"), ("Ann,Aster#SG2\nBo,aster#sg2", "already belongs to Ann")],
)
def test_a_bad_riot_id_in_a_list_imports_nothing(league, admin, rows, cause):
    with pytest.raises(ValidationError, match=cause):
        import_players(admin, read_people(f"Name,Riot ID\n{rows}").people)
    assert not league.players.exists()


def test_a_rated_league_takes_nothing_of_league_of_legends(club, organiser):
    import_players(organiser, read_people("Name,Rating,Riot ID,Main role,Rank\nAnn,7,Aster#SG2,top,Gold 2").people)
    assert club.players.values_list("main_role", "entered_rank", "account_links").get() == ("", None, None)
