"""The standing cast: one League of Legends league and one rated club, with the same owner, admin and member."""

import time
from contextlib import suppress

import pytest
from django.core.cache import caches
from django.test import Client
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from rosters.common.waiting import StillWorking
from rosters.models import ApiToken, League, User
from rosters.tokens import digest, link_token
from squads.lineups.display import shown_lineup
from squads.lineups.oracle.reading import shown_report
from squads.nights.views.night import shown_evening
from squads.results.queries import shown_results

pytest_plugins = ["tests.parallel", "tests.processes", "tests.repeatable"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

PASSWORD = "correct horse battery"


def forget_what_was_shown():
    """Ids come round again after a rollback, and a clock that stands still gives a night the same stamp twice."""
    fragments = caches["template_fragments"], caches["long_fragments"]
    for cache in (*fragments, shown_evening, shown_lineup, shown_report, shown_results):
        cache.clear()


@pytest.fixture(autouse=True)
def empty_caches():
    forget_what_was_shown()
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def league(db):
    return League.objects.create(name="Rift Night", slug="rift")


@pytest.fixture
def club(db, owner, admin, member):
    club = League.objects.create(name="Five-a-side", slug="club", kind=League.Kind.RATED)
    for each in (owner, admin, member):
        club.memberships.create(user=each.user, level=each.level)
    return club


def join(league, username, level):
    return league.memberships.create(user=User.objects.create_user(username, password=PASSWORD), level=level)


@pytest.fixture
def owner(league):
    return join(league, "olive", "owner")


@pytest.fixture
def admin(league):
    return join(league, "ada", "admin")


@pytest.fixture
def member(league):
    return join(league, "max", "member")


@pytest.fixture
def outsider(db):
    """The owner of another league."""
    return join(League.objects.create(name="Elsewhere", slug="elsewhere"), "otto", "owner")


@pytest.fixture
def site_admin(db):
    return User.objects.create_superuser("sam", password=PASSWORD)


def patiently(action, *args, **options):
    """Of threads that need a league's figures at once, a slow machine may ask one to come back."""
    for _ in range(100):
        with suppress(StillWorking):
            return action(*args, **options)
        time.sleep(0.1)
    return action(*args, **options)


def user_of(someone):
    return getattr(someone, "user", someone)


def browser_of(someone):
    """A page client, logged in as a user or a membership's user."""
    client = Client()
    client.force_login(user_of(someone))
    return client


def api_of(someone, can_write=True, league=None):
    secret = link_token()
    ApiToken.objects.create(user=user_of(someone), name="t", digest=digest(secret), can_write=can_write, league=league)
    return APIClient(headers={"Authorization": f"Bearer {secret}"})
