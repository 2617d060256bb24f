import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from rosters.accounts.services import api_tokens
from rosters.models import ApiToken
from rosters.tokens import digest
from tests.conftest import api_of, browser_of


def bearer(secret):
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_kept_as_a_digest_and_revoked(member, league):
    client = browser_of(member)
    page = client.post("/account/tokens/new/", {"name": "Bot", "league": league.pk})
    secret, token = page.context["secret"], ApiToken.objects.get()
    assert secret in page.text
    assert "no-store" in page["Cache-Control"]
    assert (token.digest, token.league, token.can_write) == (digest(secret), league, False)

    assert bearer(secret).get("/api/v1/me/").data["username"] == "max"
    account = client.get("/account/").text
    assert "last used" in account
    assert secret not in account

    client.post(f"/account/tokens/{token.pk}/revoke/")
    assert bearer(secret).get("/api/v1/me/").status_code == 401


def test_rest_makes_lists_and_revokes_tokens(member):
    api = api_of(member)
    made = api.post("/api/v1/tokens/", {"name": "Bot", "league": "rift", "can_write": True}).data
    secret = made.pop("token")
    assert (made["league"], made["can_write"]) == ("rift", True)
    assert api.get("/api/v1/tokens/").data["results"][0] == made
    assert bearer(secret).get("/api/v1/leagues/rift/").status_code == 200
    assert api.delete(f"/api/v1/tokens/{made['id']}/").status_code == 204
    assert bearer(secret).get("/api/v1/leagues/rift/").status_code == 401


def test_other_peoples_tokens_and_leagues_are_out_of_reach(member, outsider):
    token, _ = api_tokens.create_token(outsider.user, "Theirs", can_write=True)
    client, api = browser_of(member), api_of(member)
    assert client.post(f"/account/tokens/{token.pk}/revoke/").status_code == 404
    assert api.delete(f"/api/v1/tokens/{token.pk}/").status_code == 404
    assert client.post("/account/tokens/new/", {"name": "x", "league": outsider.league_id}).context["form"].errors
    assert list(api.post("/api/v1/tokens/", {"name": "x", "league": "elsewhere"}).data) == ["league"]


def test_a_limited_token_makes_no_token_league_or_reset_link(site_admin, league):
    league.memberships.create(user=site_admin, level="owner")
    for api in (api_of(site_admin, can_write=False), api_of(site_admin, league=league)):
        for path in ("tokens/", "leagues/", f"site/users/{site_admin.pk}/reset-link/"):
            assert api.post(f"/api/v1/{path}", {"name": "More", "can_write": True}).status_code == 403


def test_a_read_only_token_reads(owner):
    api = api_of(owner, can_write=False)
    assert api.get("/api/v1/leagues/rift/").status_code == 200
    assert api.patch("/api/v1/leagues/rift/", {"name": "New"}).data["detail"] == "This token can only read."


def test_a_token_for_one_league_sees_no_other(owner, club):
    api = api_of(owner, league=club)
    assert [league["slug"] for league in api.get("/api/v1/leagues/").data["results"]] == ["club"]
    assert api.patch("/api/v1/leagues/club/", {"name": "New"}).status_code == 200
    assert api.get("/api/v1/leagues/rift/").status_code == 404
    assert api.get("/api/v1/tokens/").status_code == 403


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer unknown", "Bearer two words", "Bearer é", "Basic bWF4"])
def test_a_call_without_a_good_token_is_401(db, header):
    reply = APIClient(headers={"Authorization": header}).get("/api/v1/leagues/")
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")


def test_a_deactivated_users_token_stops_working(member):
    api = api_of(member)
    member.user.is_active = False
    member.user.save()
    assert api.get("/api/v1/me/").status_code == 401


def test_a_browser_session_needs_its_csrf_token_to_write(owner):
    api = APIClient(enforce_csrf_checks=True)
    api.force_login(owner.user)
    assert api.get("/api/v1/me/").status_code == 200
    assert api.post("/api/v1/tokens/", {"name": "x"}).status_code == 403


def test_the_command_prints_only_a_read_write_token(owner, capsys):
    call_command("create_token", "Olive")
    [secret] = capsys.readouterr().out.splitlines()
    assert bearer(secret).patch("/api/v1/leagues/rift/", {"name": "New"}).status_code == 200


def test_the_command_names_what_is_wrong(owner):
    with pytest.raises(CommandError, match="no user called nobody"):
        call_command("create_token", "nobody")
    for number in range(api_tokens.MAX_TOKENS):
        api_tokens.create_token(owner.user, f"Bot {number}", can_write=False)
    with pytest.raises(CommandError, match="Revoke one first"):
        call_command("create_token", "olive")
