import pytest

from rosters.accounts.services.users import reset_path
from rosters.models import SiteSettings, User
from tests.conftest import api_of, browser_of
from tests.queries import count_queries


def may_create(member):
    return api_of(member).get("/api/v1/me/").data["may_create_leagues"]


def test_the_page_lets_one_user_or_everyone_create_leagues(site_admin, member):
    client, path = browser_of(site_admin), f"/site/users/{member.user_id}/leagues/"
    client.post(path, {"allowed": ""})
    assert may_create(member)
    client.post(path)
    assert not may_create(member)
    client.post("/site/users/", {"anyone_creates_leagues": "on"})
    assert may_create(member)
    client.post("/site/users/")
    assert not may_create(member)


def test_rest_does_the_same(site_admin, member):
    api = api_of(site_admin)
    user = api.patch(f"/api/v1/site/users/{member.user_id}/", {"may_create_leagues": True}).data
    assert (user["may_create_leagues"], user["is_site_admin"]) == (True, False)
    api.patch("/api/v1/site/settings/", {"open_signup": True})
    assert api.get("/api/v1/site/settings/").data == {"open_signup": True, "anyone_creates_leagues": False}
    assert "/reset/" in api.post(f"/api/v1/site/users/{member.user_id}/reset-link/").data["url"]


def test_a_league_owner_is_not_the_site_admin(owner):
    client, api = browser_of(owner), api_of(owner)
    replies = [
        client.post("/site/users/", {"open_signup": "on"}),
        client.post(f"/site/users/{owner.user_id}/leagues/", {"allowed": ""}),
        client.post(f"/site/users/{owner.user_id}/reset-link/"),
        api.get("/api/v1/site/users/"),
        api.patch("/api/v1/site/settings/", {"open_signup": True}),
        api.post(f"/api/v1/site/users/{owner.user_id}/reset-link/"),
    ]
    assert {reply.status_code for reply in replies} == {403}
    assert not SiteSettings.load().open_signup


@pytest.mark.parametrize("path", ["/site/users/", "/api/v1/site/users/"])
def test_queries_do_not_grow_with_users(site_admin, path):
    client = browser_of(site_admin)
    few = count_queries(client, path)
    User.objects.bulk_create(User(username=f"user{n}") for n in range(60))
    assert count_queries(client, path) == few


def test_a_site_admin_makes_and_unmakes_another_but_not_themselves(site_admin, member):
    browser = browser_of(site_admin)
    browser.post(f"/site/users/{member.user_id}/leagues/", {"site_admin": "on"})
    second = api_of(member)
    assert second.patch(f"/api/v1/site/users/{member.user_id}/", {"is_site_admin": False}).status_code == 400
    assert second.patch(f"/api/v1/site/users/{site_admin.pk}/", {"is_site_admin": False}).status_code == 200
    assert browser.get("/site/users/").status_code == 403


def test_a_new_reset_link_ends_the_old_one(member, client):
    old, new = reset_path(member.user), reset_path(member.user)
    assert [client.get(path, follow=True).context["validlink"] for path in (old, new)] == [False, True]


@pytest.mark.parametrize(("choice", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
def test_a_reset_revokes_tokens_unless_they_are_kept(member, client, choice, status):
    api, page = api_of(member), client.get(reset_path(member.user), follow=True)
    assert "Keep my API tokens working: t" in page.text
    client.post(page.wsgi_request.path, dict.fromkeys(["new_password1", "new_password2"], "a new long one") | choice)
    assert api.get("/api/v1/me/").status_code == status


def test_a_reset_link_that_names_nobody_says_that_it_does_not_work(db, client):
    assert "no longer works" in client.get("/reset/used/up/").text
