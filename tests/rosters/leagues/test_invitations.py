from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from rosters.leagues.services import invitations
from rosters.leagues.services.invitations import accept_invitation, invite
from rosters.leagues.services.members import link_player
from rosters.models import Invitation, User
from tests.conftest import api_of, browser_of
from tests.rosters.conftest import race, sign_up_form

CALL = "/api/v1/leagues/rift/invitations/"


@pytest.fixture
def guest(league):
    return league.players.create(name="Dana", is_guest=True)


def test_a_general_link_lets_many_people_sign_up_and_asks_who_they_are(league, admin):
    path = invite(admin).get_absolute_url()
    for n in range(20):
        assert "Join Rift Night" in Client().get(path).text
        assert Client().post(path, sign_up_form(f"friend{n}")).url == "/leagues/rift/claim/"
    assert league.memberships.filter(level="member").count() == 20


def test_a_user_joins_by_post_only(league, admin, outsider):
    client, path = browser_of(outsider), invite(admin).get_absolute_url()
    client.get(path)
    assert league.memberships.count() == 1
    client.post(path)
    assert league.memberships.get(user=outsider.user).level == "member"


def test_joining_again_keeps_the_level(league, admin):
    client, path = browser_of(admin), invite(admin).get_absolute_url()
    assert "already in this league" in client.get(path).text
    client.post(path)
    assert league.memberships.get().level == "admin"


def test_a_personal_link_gives_the_guest_and_works_once(client, admin, guest):
    path = invite(admin, guest).get_absolute_url()
    assert client.post(path, sign_up_form("dana")).url == "/leagues/rift/"
    guest.refresh_from_db()
    assert (guest.user, guest.is_guest) == (get_user(client), False)
    assert Client().post(path, sign_up_form("late")).status_code == 404


def test_someone_who_has_a_player_does_not_use_up_a_personal_link(league, admin, guest):
    link_player(admin, league.players.create(name="Ada"))
    assert "already Ada" in browser_of(admin).post(invite(admin, guest).get_absolute_url()).text
    assert Invitation.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_of_two_people_at_once_one_gets_the_player(league, admin, guest):
    token = invite(admin, guest).token
    accepts = [
        partial(accept_invitation, invitations.find_invitation(token, name), User.objects.create_user(name))
        for name in ("one", "two")
    ]
    assert race(*accepts) == 1
    assert league.memberships.count() == 2


def test_expired_revoked_replaced_and_erased_links_are_dead(client, league, admin, guest):
    replaced, erased, revoked, expired = invite(admin, guest), invite(admin, guest), invite(admin), invite(admin)
    assert client.get(replaced.get_absolute_url()).status_code == 404
    league.players.update(is_erased=True)
    browser_of(admin).post(f"/leagues/rift/invitations/{revoked.pk}/revoke/")
    Invitation.objects.filter(pk=expired.pk).update(expires_at=timezone.now())
    for invitation in (erased, revoked, expired):
        reply = client.post(invitation.get_absolute_url(), sign_up_form("late"))
        assert reply.status_code == 404
        assert league.name not in reply.text
    assert api_of(admin).get(CALL).data["count"] == 0


def test_wrong_links_are_limited_on_pages_and_under_rest(client, admin, outsider):
    token = invite(admin).token
    assert {client.get(f"/join/wrong{n}/").status_code for n in range(30)} == {404}
    assert client.get(f"/join/{token}/").status_code == 429
    assert api_of(outsider).post(f"/api/v1/join/{token}/").status_code == 429


def test_the_page_gives_the_public_link_or_warns_that_there_is_none(admin, settings):
    client = browser_of(admin)
    assert "no public address" in client.post("/leagues/rift/members/", {"days": 0}, follow=True).text
    invitation = Invitation.objects.get(expires_at=None)
    settings.PUBLIC_URL = "https://teams.example.org"
    page = client.get("/leagues/rift/members/").text
    assert f'data-copy="https://teams.example.org/join/{invitation.token}/"' in page
    assert "no public address" not in page


def test_rest_invites_for_a_week_joins_and_revokes(admin, outsider):
    made = api_of(admin).post(CALL, {}).data
    invitation = Invitation.objects.get()
    assert (invitation.expires_at - invitation.created_at) / timedelta(days=7) == pytest.approx(1, abs=1e-3)
    assert made["url"].endswith(invitation.get_absolute_url())
    assert api_of(outsider).post(f"/api/v1/join/{invitation.token}/").data["slug"] == "rift"
    assert api_of(outsider).get(CALL).status_code == 403
    assert api_of(admin).delete(f"{CALL}{made['id']}/").status_code == 204
    assert api_of(outsider).post(f"/api/v1/join/{invitation.token}/").status_code == 404


def test_a_read_only_token_does_not_see_the_links(admin):
    invite(admin)
    assert api_of(admin, can_write=False).get(CALL).data["results"][0]["url"] is None


def test_what_cannot_be_invited(admin, outsider, guest):
    link_player(admin, guest)
    stranger = outsider.league.players.create(name="Far")
    for body in ({"player": guest.pk}, {"player": stranger.pk}, {"days": 0}, {"days": 10**9}):
        assert list(api_of(admin).post(CALL, body).data) == list(body)
    for _ in range(invitations.MAX_INVITATIONS):
        admin.league.invitations.create()
    assert "Revoke one first" in str(api_of(admin).post(CALL, {}).data)
