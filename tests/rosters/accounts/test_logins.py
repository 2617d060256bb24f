from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from rosters.accounts.services.users import reset_path, update_site
from rosters.models import User
from tests.conftest import PASSWORD, api_of, browser_of
from tests.rosters.conftest import sign_up_form

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "another long phrase"


def log_in(username, password=PASSWORD, address="192.0.2.1", **fields):
    return Client(REMOTE_ADDR=address).post("/login/", {"username": username, "password": password, **fields})


def reset(path):
    client = Client()
    form_path = client.get(path, follow=True).request["PATH_INFO"]
    client.post(form_path, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    return get_user(client).is_authenticated


@pytest.mark.parametrize(
    ("name", "typed"), [("max", "Max"), ("émile", "ÉMILE"), ("a.b+c", " A.B+C "), ("민수", "민수")]
)
def test_a_username_works_in_any_case(name, typed):
    User.objects.create_user(name, password=PASSWORD)
    assert log_in(typed).url == "/leagues/"


@pytest.mark.parametrize("typed", ["m.x", "ma", "", "m\0x", "max(", "x" * 5000])
def test_other_usernames_do_not(member, typed):
    assert log_in(typed).status_code == 200


def test_login_goes_to_next_or_else_to_the_only_league(client, member):
    assert 'name="next" value="/account/"' in client.get("/account/", follow=True).text
    assert log_in("max", next="/account/").url == "/account/"
    assert log_in("max", next="https://elsewhere.example/").url == "/leagues/rift/"


def test_logout_takes_a_post(member):
    client = browser_of(member)
    assert client.get("/logout/").status_code == 405
    client.post("/logout/")
    assert not get_user(client).is_authenticated


def test_guessing_stops_after_ten_tries_until_the_window_ends(member, admin, clock):
    assert {log_in(name, "wrong").status_code for name in ["max", "MAX"] * 5} == {200}
    refusal = log_in("max")
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "300")
    assert log_in("ada").status_code == 302
    assert log_in("max", address="192.0.2.2").status_code == 302
    clock.now += 300
    assert log_in("max").status_code == 302


def test_one_address_cannot_try_every_username(db):
    assert [log_in(f"user{n}", "wrong").status_code for n in range(51)] == [200] * 50 + [429]


def test_many_addresses_get_one_try_each_and_cannot_lock_the_user_out(member):
    for n in range(50):
        log_in("max", "wrong", f"198.51.100.{n // 10}")
    assert [log_in("max", "wrong", "198.51.100.99").status_code for _ in range(2)] == [200, 429]
    assert [log_in("max").status_code for _ in range(2)] == [302, 302]


def test_friends_on_one_wifi_all_get_in_despite_typos():
    for n in range(15):
        User.objects.create_user(f"friend{n}", password=PASSWORD)
        assert [log_in(f"friend{n}", word).status_code for word in ["typo"] * 2 + [PASSWORD] * 2] == [
            200,
            200,
            302,
            302,
        ]


def test_sign_up_is_off_until_the_site_allows_it(client):
    assert client.post("/sign-up/", sign_up_form("nina")).status_code == 403
    update_site(open_signup=True)
    assert client.post("/sign-up/", sign_up_form("nina")).url == "/leagues/"
    assert not get_user(client).is_superuser


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (sign_up_form("ÉMILE"), "That username is taken."),
        (sign_up_form("two words"), "Enter a valid username."),
        (sign_up_form("nina", "short"), "too short"),
        ({**sign_up_form("nina"), "password_again": "other"}, "The two passwords differ."),
    ],
)
def test_sign_up_names_what_is_wrong(client, form, cause):
    update_site(open_signup=True)
    User.objects.create_user("émile")
    assert cause in client.post("/sign-up/", form).text
    assert User.objects.count() == 1


def test_sign_ups_from_one_address_are_limited(settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "invitation": (2, 300)}
    update_site(open_signup=True)
    assert [Client().post("/sign-up/", sign_up_form(f"user{n}")).status_code for n in range(3)] == [302, 302, 429]


def test_changing_the_password_logs_out_other_browsers(member):
    here, there = browser_of(member), browser_of(member)
    new = {"new_password": NEW_PASSWORD, "password_again": NEW_PASSWORD}
    wrong = here.post("/account/password/", {"old_password": "wrong", **new})
    assert "not your current password" in wrong.text
    here.post("/account/password/", {"old_password": PASSWORD, **new})
    assert [each.get("/account/").status_code for each in (here, there)] == [200, 302]
    assert log_in("max", NEW_PASSWORD).status_code == 302


def test_a_token_changes_the_password_but_cannot_guess_it(member):
    def change(old, new=NEW_PASSWORD):
        return api_of(member).put("/api/v1/me/password/", {"old_password": old, "new_password": new})

    assert list(change(PASSWORD, "short").data) == ["new_password"]
    assert change(PASSWORD).status_code == 204
    assert [change("wrong").status_code for _ in range(11)] == [400] * 10 + [429]


def test_a_reset_link_from_the_site_admin_works_once(member, site_admin):
    path = browser_of(site_admin).post(f"/site/users/{member.user_id}/reset-link/").context["path"]
    assert reset(path)
    assert not reset(path)
    assert log_in("max", NEW_PASSWORD).status_code == 302


def test_a_reset_link_expires(member, time_machine):
    path = reset_path(member.user)
    time_machine.shift(timedelta(hours=73))
    assert not reset(path)


def test_the_command_prints_a_reset_link(site_admin, settings, capsys):
    settings.PUBLIC_URL = "https://teams.example.org"
    call_command("reset_password", "Sam")
    assert reset(capsys.readouterr().out.strip().removeprefix(settings.PUBLIC_URL))
