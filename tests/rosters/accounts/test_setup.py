from functools import partial

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from rosters.accounts.services.setup import create_site_admin, setup_path
from rosters.models import SiteSettings, User
from tests.conftest import PASSWORD
from tests.rosters.conftest import race, sign_up_form

pytestmark = pytest.mark.django_db


def test_the_link_makes_one_admin_and_logs_them_in(client):
    path = setup_path()
    assert setup_path() == path
    assert "no admin yet" in client.get("/login/").text

    assert client.post(path, sign_up_form("sam")).status_code == 302

    assert get_user(client).is_superuser
    assert setup_path() is None
    assert "no admin yet" not in client.get("/login/").text
    assert Client().post(path, sign_up_form("second")).status_code == 404
    assert User.objects.count() == 1


def test_a_wrong_link_opens_nothing(client):
    assert client.get("/setup/wrong/").status_code == 404
    setup_path()
    assert client.post("/setup/wrong/", sign_up_form("sam")).status_code == 404


def test_a_weak_password_does_not_use_up_the_link(client):
    path = setup_path()
    assert "too common" in client.post(path, sign_up_form("sam", "password")).text
    assert setup_path() == path


@pytest.mark.django_db(transaction=True)
def test_of_two_people_at_once_one_becomes_the_admin():
    setup_path()
    create = partial(create_site_admin, SiteSettings.load().setup_token, password=PASSWORD)
    assert race(partial(create, "one"), partial(create, "two")) == 1
    assert User.objects.count() == 1


@pytest.mark.parametrize("options", [[], ["--email", "sam@example.org"]])
def test_createsuperuser_needs_no_input_and_retires_the_link(client, monkeypatch, options):
    path = setup_path()
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username", "sam", *options, verbosity=0)

    assert client.get(path).status_code == 404
    assert client.login(username="sam", password=PASSWORD)
    assert setup_path() is None
    User.objects.all().delete()
    assert setup_path() not in {None, path}
