from functools import partial

import pytest

from riot_sync.accounts import link_account
from rosters.leagues.services.claims import claim_player
from rosters.leagues.services.invitations import invite
from rosters.leagues.services.members import link_player, remove_member
from rosters.models import Membership, PlayerClaim
from rosters.players.services.players import update_player
from tests.conftest import api_of, browser_of, join
from tests.queries import count_queries
from tests.rosters.conftest import race

CLAIMS = "/api/v1/leagues/rift/claims/"


def call(member):
    return f"/api/v1/leagues/rift/members/{member.pk}/"


def page(member):
    return f"/leagues/rift/members/{member.pk}/"


def player_of(member):
    return member.league.players.filter(user=member.user).first()


@pytest.fixture
def dana(league):
    return league.players.create(name="Dana", is_guest=True)


@pytest.mark.parametrize("actor", Membership.Level.values)
@pytest.mark.parametrize("level", Membership.Level.values)
def test_who_may_change_and_remove_whom(league, owner, actor, level):
    api, target = api_of(join(league, "actor", actor)), join(league, "target", level)
    for new_level in set(Membership.Level.values) - {level}:
        assert api.patch(call(target), {"level": new_level}).status_code == (200 if actor == "owner" else 403)
    may_remove = actor == "owner" or (actor, level) == ("admin", "member")
    assert api.delete(call(target)).status_code == (204 if may_remove else 403)


def test_on_the_page_only_an_owner_changes_a_level(owner, admin, member):
    for actor, level in [(admin, "member"), (owner, "admin")]:
        browser_of(actor).post(page(member), {"level": "admin"})
        member.refresh_from_db()
        assert member.level == level


def test_the_last_owner_stays_until_there_is_another(owner, admin):
    client = browser_of(owner)
    assert "only owner" in client.post(page(owner), {"level": "admin"}).text
    assert "only owner" in client.post(page(owner) + "remove/", follow=True).text
    assert api_of(owner).delete(call(owner)).status_code == 400

    client.post(page(admin), {"level": "owner"})
    assert client.post(page(owner), {"level": "member"}).url == "/leagues/rift/"


@pytest.mark.django_db(transaction=True)
def test_two_owners_cannot_both_leave_at_once(league, owner):
    owners = [owner, join(league, "other", "owner")]
    assert race(*(partial(remove_member, each, each) for each in owners)) == 1


def test_leaving_frees_the_player_and_ends_the_leagues_tokens(member, club, dana):
    link_player(member, dana)
    for scope in (member.league, club, None):
        api_of(member, league=scope)

    assert browser_of(member).post(page(member) + "remove/").url == "/leagues/"

    dana.refresh_from_db()
    assert dana.user is None
    assert {token.league for token in member.user.api_tokens.all()} == {club, None}
    assert browser_of(member).get("/leagues/rift/").status_code == 404


def test_an_admin_links_moves_and_unlinks_a_player(league, admin, member, dana, outsider):
    api, eli = api_of(admin), league.players.create(name="Eli")
    browser_of(admin).post(page(member), {"player": dana.pk})
    assert player_of(member) == dana
    assert f'<option value="{dana.pk}" selected>Dana<' in browser_of(admin).get(page(member)).text
    assert "another member" in api.patch(call(admin), {"player": dana.pk}).data["player"][0]
    assert api.patch(call(member), {"player": outsider.league.players.create(name="Far").pk}).status_code == 400
    assert api.patch(call(member), {"player": eli.pk}).data["player"] == eli.pk
    assert api.patch(call(member), {"player": None}).data["player"] is None
    assert api_of(member).patch(call(member), {"player": eli.pk}).status_code == 403
    assert api.delete(call(outsider)).status_code == 404


def test_an_approved_claim_gives_the_player_and_ends_its_rivals(league, admin, member, dana):
    claim_player(join(league, "rival", "member"), dana)
    invite(admin, dana)
    browser_of(member).post("/leagues/rift/claim/", {"player": dana.pk})
    assert player_of(member) is None

    browser_of(admin).post(f"/leagues/rift/claims/{member.claim.pk}/", {"approve": ""})

    assert player_of(member) == dana
    assert not player_of(member).is_guest
    assert not PlayerClaim.objects.exists()
    assert not league.invitations.exists()


def test_a_refused_claim_gives_nothing(admin, member, dana):
    claim_player(member, dana)
    browser_of(admin).post(f"/leagues/rift/claims/{member.claim.pk}/")
    assert player_of(member) is None
    assert not PlayerClaim.objects.exists()


def test_a_new_player_is_added_by_rest_once_approved(league, admin, member):
    assert api_of(member).post(CLAIMS, {"name": "Maxi"}).data["approved"] is False
    [claim] = api_of(admin).get(CLAIMS).data["results"]
    assert (claim["player"], claim["name"]) == (None, "Maxi")
    assert api_of(member).post(f"{CLAIMS}{claim['id']}/approve/").status_code == 403
    assert api_of(admin).post(f"{CLAIMS}{claim['id']}/approve/").status_code == 204
    assert (player_of(member).name, player_of(member).is_guest) == ("Maxi", False)


def test_an_admins_own_claim_holds_at_once(admin, dana):
    assert api_of(admin).post(CLAIMS, {"player": dana.pk}).data == {"player": dana.pk, "approved": True}
    assert "already Dana" in str(api_of(admin).post(CLAIMS, {"name": "Second"}).data)


def test_a_claim_needs_one_free_player(admin, member, dana):
    link_player(admin, dana)
    for body in ({}, {"player": dana.pk}, {"name": "dana"}, {"player": dana.pk, "name": "Maxi"}):
        assert api_of(member).post(CLAIMS, body).status_code == 400
    assert not PlayerClaim.objects.exists()


@pytest.mark.parametrize("path", ["/leagues/rift/members/", "/api/v1/leagues/rift/members/", CLAIMS])
def test_the_lists_are_for_admins_and_their_queries_do_not_grow(league, admin, member, path):
    client, counts = browser_of(admin), []
    for numbers in (range(1), range(1, 6)):
        for n in numbers:
            link_player(join(league, f"linked{n}", "member"), league.players.create(name=f"Linked {n}"))
            invite(admin, claim_player(join(league, f"asking{n}", "member"), league.players.create(name=n)).player)
        counts.append(count_queries(client, path))
    assert counts[0] == counts[1]
    assert browser_of(member).get(path).status_code == 403


def test_approve_never_grants_a_player_that_the_admin_did_not_see(league, admin, member, dana):
    seen = claim_player(member, dana).pk
    claim_player(member, league.players.create(name="Star"))
    back = {"Referer": "http://testserver/leagues/rift/members/"}
    page = browser_of(admin).post(f"/leagues/rift/claims/{seen}/", {"approve": ""}, headers=back, follow=True)
    assert "just changed or removed" in page.text
    assert "asks to play as <strong>Star" in page.text
    assert api_of(admin).post(f"{CLAIMS}{seen}/approve/").status_code == 404
    assert not league.players.exclude(user=None).exists()


def test_a_claim_by_a_new_name_adds_nobody_until_it_is_approved(league, admin, member):
    claim_player(member, name="Typo")
    claim = claim_player(member, name="Maxi")
    assert not league.players.exists()
    browser_of(admin).post(f"/leagues/rift/claims/{claim.pk}/", {"approve": ""})
    assert list(league.players.values_list("name", "user", "is_guest")) == [("Maxi", member.user_id, False)]


def test_an_open_edit_page_leaves_what_others_did_meanwhile(owner, member, dana):
    path, browser = f"/leagues/rift/members/{member.pk}/", browser_of(owner)
    seen = browser.get(path).context["form"]["seen"].value()
    api_of(owner).patch(f"/api/v1{path}", {"player": dana.pk})
    browser.post(path, {"seen": seen, "player": "", "level": "admin"})
    member = Membership.objects.get(pk=member.pk)
    assert (member.level, member.player) == ("admin", dana)


def test_a_riot_id_and_roles_wait_for_the_claims_approval(admin, member, dana):
    update_player(dana, refused_roles=["MID", "BOT"])
    asked = {"player": dana.pk, "riot_id": "Dana#EUW", "main_role": "MID", "offered_roles": ["MID", "TOP"]}
    browser_of(member).post("/leagues/rift/claim/", asked)
    assert not dana.account_links.exists()
    assert "Dana#EUW" in browser_of(admin).get("/leagues/rift/members/").text
    browser_of(admin).post(f"/leagues/rift/claims/{member.claim.pk}/", {"approve": ""})
    dana.refresh_from_db()
    assert (dana.main_role, dana.offered_roles, dana.refused_roles) == ("MID", ["TOP"], ["BOT"])
    assert dana.account_links.get().account.riot_id == "Dana#EUW"


@pytest.mark.parametrize(("riot_id", "reason"), [("Maxi", "looks like Name#TAG"), ("dana#euw", "belongs to Dana")])
def test_a_wrong_riot_id_is_refused_as_it_is_claimed(member, dana, riot_id, reason):
    link_account(dana, "Dana#EUW")
    assert reason in browser_of(member).post("/leagues/rift/claim/", {"name": "Maxi", "riot_id": riot_id}).text
    assert not PlayerClaim.objects.exists()


def test_a_rated_league_asks_for_no_riot_id(club, admin, member):
    assert "Riot ID" not in browser_of(member).get("/leagues/club/claim/").text
    assert api_of(member).post("/api/v1/leagues/club/claims/", {"name": "M", "riot_id": "M#EUW"}).status_code == 400
    claim_player(club.memberships.get(user=member.user), name="M")
    [claim] = api_of(admin).get("/api/v1/leagues/club/claims/").data["results"]
    assert set(claim) == {"id", "member", "username", "player", "name", "created_at"}
