from riot_sync.accounts import link_account
from rosters.leagues.services.invitations import invite
from rosters.players.services.players import add_player
from squads.lifecycle.checklist import steps_for


def to_do(user, league):
    return [step.title for step in steps_for(user, league) if not step.is_done]


def test_the_checklist_empties_as_the_site_is_set_up(settings, site_admin, league):
    assert len(to_do(site_admin, None)) == 6

    settings.RIOT_API_KEY = "RGAPI-test"
    league.syncs.create(state="done")
    assert "Fetch their games" in to_do(site_admin, league)  # that sync had nobody to fetch

    account = link_account(add_player(league, "Ann"), "Ann#EUW").account
    assert to_do(site_admin, league) == ["Fetch their games", "Give the site a public address", "Invite the members"]

    settings.PUBLIC_URL = "https://teams.example.org"
    account.update(is_imported=True)
    invite(league.memberships.create(user=site_admin, level="owner"))
    assert to_do(site_admin, league) == []


def test_a_rated_league_is_told_nothing_of_riot(club, owner):
    assert "Riot" not in str(steps_for(owner.user, club))
