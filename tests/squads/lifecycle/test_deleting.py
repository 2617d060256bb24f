import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from riot_sync.accounts import link_account
from riot_sync.demo import populate
from riot_sync.models import Account, Match
from rosters.groups.services.rosters import create_roster
from rosters.leagues.services.invitations import invite
from rosters.leagues.services.leagues import create_league
from rosters.leagues.services.members import link_player
from rosters.models import League, Player, User
from rosters.players.services.players import update_player
from squads.discord.services import set_webhook
from squads.models import Share
from squads.nights.services.nights import start_night
from squads.profiles.services.erasing import erase_player
from squads.results.services.seasons import start_season
from tests.conftest import PASSWORD, api_of, browser_of, join
from tests.squads.discord.channel import ADDRESS
from tests.squads.nights.helpers import play, rated, summoners
from tests.squads.results.scenes import START, seat_in

DISCORD_ID = "424242424242424242"
DELETE_ACCOUNT = "/account/delete/"


def rows():
    return {
        model._meta.label: list(model._base_manager.values()) for model in apps.get_models(include_auto_created=True)
    }


def tables_with(*words):
    """Every column of every table is searched, JSON too."""
    return {label for label, found in rows().items() if any(word in str(found).casefold() for word in words)}


def lived_in(owner, players):
    """A night with a result, and one of most other things."""
    league = owner.league
    set_webhook(league, ADDRESS)
    start_season(league, "Spring", START)
    invite(owner)
    play(owner, start_night(owner, players))


@pytest.mark.parametrize("kind", ["lol", "rated"])
def test_a_league_leaves_no_row_behind_and_takes_no_other(site_admin, owner, kind):
    lived_in(owner, summoners(owner.league, 10))
    browser = browser_of(site_admin)
    before = rows()
    league = create_league(site_admin, "Zanzibar Nights", kind=kind)
    founder = league.memberships.get()
    if league.is_lol:
        populate(league)
        assert Match.objects.exists()
    else:
        create_roster(league, "Tuesday", rated(founder, range(10)))
    players = list(league.players.all())[:10]
    lived_in(founder, players)
    erase_player(players[0])
    api_of(founder, league=league)

    reply = browser.post("/leagues/zanzibar-nights/delete/", {"name": " zanzibar  nights"}, follow=True)
    assert "Zanzibar Nights is deleted" in reply.text
    assert rows() == before


def test_a_riot_account_that_another_league_tracks_stays(owner, outsider):
    for member, riot_ids in ((owner, ["Shared#EUW", "Zanzibar#EUW"]), (outsider, ["Shared#EUW"])):
        (player,) = summoners(member.league, 1)
        for riot_id in riot_ids:
            link_account(player, riot_id)
    assert api_of(owner).post("/api/v1/leagues/rift/delete/", {"name": "Rift Night"}).status_code == 204
    assert [account.riot_id for account in Account.objects.all()] == ["Shared#EUW"]


def test_a_league_goes_only_for_an_owner_who_types_its_name(owner, admin, outsider):
    page, call, right = "/leagues/rift/delete/", "/api/v1/leagues/rift/delete/", {"name": "Rift Night"}
    assert "cannot be undone" in browser_of(owner).get(page).text
    assert "not the league" in browser_of(owner).post(page, {"name": "Rift"}).text
    assert "name" in api_of(owner).post(call, {"name": "Rift"}).json()
    assert browser_of(admin).post(page, right).status_code == 403
    callers = [api_of(admin), api_of(owner, can_write=False), api_of(outsider)]
    assert [api.post(call, right).status_code for api in callers] == [403, 403, 404]
    assert League.objects.filter(slug="rift").exists()


@pytest.mark.parametrize("through", ["page", "rest"])
def test_an_account_leaves_nothing_personal_behind(owner, club, through):
    leaver = join(owner.league, "zanzibar", "admin")
    user, in_club = leaver.user, club.memberships.create(user=leaver.user, level="admin")
    for member, players in ((leaver, summoners(owner.league, 10)), (in_club, rated(in_club, range(10)))):
        update_player(players[0], name="Quixote", tags=["windmills"], discord_id=DISCORD_ID)
        link_player(member, players[0])
        lived_in(member, players)
    link_account(leaver.player, "Rocinante#EUW")
    user.may_create_leagues = True
    alone = create_league(user, "Dulcinea", kind="rated").memberships.get()
    lived_in(alone, rated(alone, [1, 2]))
    Share.objects.create(user=user, summary={"names": ["Sancho"]}, size=1)
    browser, api, _other_device, bystander = browser_of(user), api_of(user), browser_of(user), browser_of(owner)
    planted = ("zanzibar", "quixote", "windmills", DISCORD_ID, "rocinante", "dulcinea", "sancho")
    assert all(tables_with(word) for word in planted)

    page = browser.get(DELETE_ACCOUNT).text
    assert page.count("Quixote") == 2
    assert "the whole league <strong>Dulcinea" in page
    if through == "page":
        assert "Your account is deleted" in browser.post(DELETE_ACCOUNT, {"password": PASSWORD}, follow=True).text
    else:
        assert api.post("/api/v1/me/delete/", {"password": PASSWORD}).status_code == 204

    assert not tables_with(*planted)
    assert api.get("/api/v1/me/").status_code == 401
    assert [session.pk for session in Session.objects.all()] == [bystander.session.session_key]
    assert [league.results.count() for league in League.objects.all()] == [1, 1]
    assert Player.with_erased.filter(is_erased=True).count() == 2


def test_a_wrong_password_deletes_nothing_and_guessing_is_limited(member, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "login": (2, 10**9)}
    assert "not your password" in browser_of(member).post(DELETE_ACCOUNT, {"password": "wrong"}).text
    assert "password" in api_of(member).post("/api/v1/me/delete/", {"password": "wrong"}).json()
    assert browser_of(member).post(DELETE_ACCOUNT, {"password": PASSWORD}).status_code == 429
    assert User.objects.filter(pk=member.user_id).exists()


def test_the_last_owner_hands_over_first(owner, admin, club):
    advice = "only owner of Five-a-side"
    owner.league.memberships.update(level="owner")
    assert advice in browser_of(owner).get(DELETE_ACCOUNT).text
    assert advice in api_of(owner).post("/api/v1/me/delete/", {"password": PASSWORD}).text
    club.memberships.filter(pk=seat_in(club, admin).pk).update(level="owner")
    assert api_of(owner).post("/api/v1/me/delete/", {"password": PASSWORD}).status_code == 204
    assert League.objects.count() == 2


def test_the_last_site_admin_makes_another_first(site_admin):
    assert "Make another one first" in browser_of(site_admin).post(DELETE_ACCOUNT, {"password": PASSWORD}).text
    User.objects.create_superuser("heir")
    browser_of(site_admin).post(DELETE_ACCOUNT, {"password": PASSWORD})
    assert [user.username for user in User.objects.all()] == ["heir"]
