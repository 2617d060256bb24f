import re

import pytest

from rosters.leagues.services.leagues import create_league
from rosters.leagues.signals import league_changed
from rosters.models import League
from tests.conftest import api_of, browser_of
from tests.queries import count_queries


@pytest.fixture
def changes():
    heard = []

    def hear(league, fields, **kwargs):
        heard.append((league.slug, fields))

    league_changed.connect(hear)
    yield heard
    league_changed.disconnect(hear)


def test_a_name_alone_makes_a_calibrated_league_of_legends_league(site_admin):
    reply = api_of(site_admin).post("/api/v1/leagues/", {"name": "Friday  Night"})
    expected = {"slug": "friday-night", "name": "Friday Night", "kind": "lol", "model": "calibrated", "level": "owner"}
    assert reply.status_code == 201
    assert reply.data.items() >= expected.items()


@pytest.mark.parametrize("name", ["금요일 내전", "🎮", "---", "Crème brûlée", "new", "ﷺ™" * 40, "a" * 80])
def test_any_name_gets_a_slug_of_its_own(site_admin, name):
    slugs = {create_league(site_admin, name).slug for _ in range(3)}
    assert len(slugs) == 3
    for slug in slugs:
        assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", slug)
        assert browser_of(site_admin).get(f"/leagues/{slug}/settings/").context["league"].name == name


@pytest.mark.parametrize("body", [{"name": " "}, {"name": "x" * 81}, {"name": "a\0"}, {"kind": "chess"}, {"model": 1}])
def test_bad_input_names_its_field(site_admin, body):
    reply = api_of(site_admin).post("/api/v1/leagues/", {"name": "Fine", **body})
    assert (reply.status_code, list(reply.data)) == (400, list(body))


def test_the_page_leaves_the_model_to_settings_and_makes_the_league(site_admin):
    client = browser_of(site_admin)
    assert "New league" in client.get("/leagues/").text
    assert re.findall(r'value="(\w+)"[^>]* checked', client.get("/new-league/").text) == ["lol"]
    assert client.post("/new-league/", {"name": "Ours", "kind": "lol"}).url == "/leagues/ours/"
    assert League.objects.get().model == "calibrated"


def test_creating_leagues_takes_permission(owner):
    assert "New league" not in browser_of(owner).get("/leagues/").text
    assert browser_of(owner).get("/new-league/").status_code == 403
    assert api_of(owner).post("/api/v1/leagues/", {"name": "Mine"}).status_code == 403


def test_lists_hold_only_my_leagues_at_my_level(club, admin, outsider, site_admin):
    listed = api_of(admin).get("/api/v1/leagues/").data["results"]
    assert [(each["slug"], each["level"]) for each in listed] == [("club", "admin"), ("rift", "admin")]
    assert listed[1]["member_id"] == admin.pk
    assert "Elsewhere" not in browser_of(admin).get("/leagues/").text
    assert {api_of(each).get("/api/v1/leagues/rift/").status_code for each in (outsider, site_admin)} == {404}


def test_saving_settings_says_what_changed_and_retires_derived_values(league, admin, changes):
    form = {"name": "Renamed", "model": "calibrated", "queues": [440, 420], "history_depth": 200}
    for _ in range(2):
        assert browser_of(admin).post("/leagues/rift/settings/", form).status_code == 302
    saved = League.objects.get()
    assert (saved.slug, saved.name, saved.queues) == ("rift", "Renamed", [420, 440])
    assert saved.version != league.version
    assert changes == [("rift", {"name", "queues"})]


@pytest.mark.parametrize(
    "body", [{"queues": []}, {"queues": [450]}, {"history_depth": 5}, {"name": ""}, {"ratings_visible": True}]
)
def test_bad_settings_change_nothing(admin, body, changes):
    reply = api_of(admin).patch("/api/v1/leagues/rift/", body)
    assert (reply.status_code, list(reply.data), changes) == (400, list(body), [])


def test_a_rated_league_has_only_its_own_settings(club, admin):
    reply = api_of(admin).patch("/api/v1/leagues/club/", {"ratings_visible": True, "kind": "lol"}).data
    assert (reply["ratings_visible"], reply["kind"]) == (True, "rated")
    assert not {"model", "queues", "history_depth"} & reply.keys()
    page = browser_of(admin).get("/leagues/club/settings/")
    assert [field.name for field in page.context["form"].visible_fields()] == [
        "name",
        "ratings_visible",
        "draw_by_learned",
    ]


def test_members_cannot_change_settings(member):
    assert browser_of(member).get("/leagues/rift/settings/").status_code == 403
    assert api_of(member).patch("/api/v1/leagues/rift/", {"name": "Mine"}).status_code == 403


@pytest.mark.parametrize("path", ["/leagues/", "/api/v1/leagues/", "/account/", "/api/v1/tokens/"])
def test_queries_do_not_grow_with_leagues(site_admin, path):
    client, counts = browser_of(site_admin), []
    for more in (1, 5):
        for _ in range(more):
            api_of(site_admin, league=create_league(site_admin, "League"))
        counts.append(count_queries(client, path))
    assert counts[0] == counts[1]
