import pytest

from riot_sync.accounts import link_account
from rosters.files import read_people
from rosters.leagues.services.leagues import create_league
from rosters.players.services.players import add_player
from rosters.players.services.ratings import mean_ratings, rate_players
from squads.discord.services import set_webhook
from squads.results.services import recording
from squads.results.services.importing import import_results
from tests.conftest import api_of, browser_of
from tests.people import import_people
from tests.squads.discord.channel import ADDRESS, TOKEN
from tests.squads.lifecycle.archives import unzipped
from tests.squads.results.scenes import everything, play, seat_in

NAMES = ["=Ana", 'Smith, "Ben"', "김철수", "Dee; Jr", "Zoë", "Never Played"]


def fill(owner, admin):
    league = owner.league
    players = [add_player(league, name, tags=["new"], discord_id=f"{10**18 + len(name)}") for name in NAMES]
    ana, ben, cy, dee, zoe, _ = players
    if league.is_lol:
        link_account(ana, "Ana#EUW")
        link_account(ana, "Second Ana#1234")
        players.append(add_player(league, "Ranked", main_role="MID", entered_rank=1440))
    else:
        rate_players(owner, {ana: 7, ben: 0, cy: 1500.25})
        rate_players(admin, {ana: 8})
        play(owner, [ana], [zoe], winner=None, hour=9, scores=(2, 2))
    play(owner, [ana, ben], [cy, dee], hour=2)
    play(owner, [ana, zoe], [ben, cy], winner=1, hour=1, scores=(1, 3))
    recording.void(owner, play(owner, [ana], [dee], hour=3))


def facts(member):
    league, means = member.league, mean_ratings(member.league)
    details = ("name", "tags", "discord_id", "main_role", "entered_rank", "account_links__account__lookup_key")
    return {
        "players": sorted(league.players.values_list(*details), key=str),
        "ratings": {player.name: means.get(player.pk) for player in league.players.all()},
        "results": [
            (game.played_at, str(game), [[player.name for player in side.players] for side in game.sides])
            for game in league.results.standing().with_players()
        ],
        "derived": everything(member),
    }


def files_in(reply):
    return unzipped(reply.getvalue())


@pytest.mark.parametrize("which", ["league", "club"])
def test_an_exports_two_lists_import_into_the_same_league(request, which, owner, admin, site_admin):
    league = request.getfixturevalue(which)
    owner = seat_in(league, owner)
    fill(owner, seat_in(league, admin))
    set_webhook(league, ADDRESS)

    files = files_in(browser_of(owner).get(f"/leagues/{league.slug}/export/download/"))
    assert files == files_in(api_of(owner).get(f"/api/v1/leagues/{league.slug}/export/", HTTP_ACCEPT="application/zip"))
    assert TOKEN.encode() not in b"".join(files.values())

    heir = create_league(site_admin, "Copy", kind=league.kind).memberships.get()
    import_people(heir, read_people(files["players.csv"]).people)
    import_results(heir, files["results.csv"])
    assert facts(heir) == facts(owner)


@pytest.mark.parametrize(
    "path", ["/leagues/rift/export/", "/leagues/rift/export/download/", "/api/v1/leagues/rift/export/"]
)
def test_only_an_owner_exports(owner, admin, outsider, path):
    assert [browser_of(someone).get(path).status_code for someone in (owner, admin, outsider)] == [200, 403, 404]
