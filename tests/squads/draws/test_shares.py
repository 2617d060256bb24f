import json

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from rosters.files.grid import MEGABYTE
from squads.models import Share
from tests.conftest import api_of, browser_of
from tests.squads.draws.conftest import draw_on_page, partition

pytestmark = pytest.mark.django_db

CLASS = {"text": "Di, 1371, #dyslexic\nCy, 1471\nBo, 1571\nAnn, 1671", "teams": 2, "apart": [["Ann", "Di"]], "seed": 5}


def share(client=None, address="127.0.0.1", **body):
    return (client or APIClient()).post("/api/v1/shares/", CLASS | body, REMOTE_ADDR=address)


def test_a_link_shows_the_teams_as_they_were_changed_by_hand(client):
    page = client.post(reverse("quick-move"), {"state": draw_on_page(client).context["state"], "person": 0})
    client.post(reverse("quick-share"), {"state": page.context["state"]})
    shown = APIClient().get(Share.objects.get().get_absolute_url()).context["summary"]
    assert partition(shown) == partition(page.context["summary"])
    assert (shown["seed"], shown["substitutes"]) == (1, [{"name": "Ann", "captain": False}])


def test_ratings_are_not_even_stored_unless_ticked():
    share()
    stored = Share.objects.get()
    assert set(stored.summary) == {"teams", "substitutes", "seed", "draw_number", "by_hand", "notes"}
    assert not any(map(str.isdigit, json.dumps([team["players"] for team in stored.summary["teams"]])))
    assert set(stored.summary["teams"][0]) == {"name", "players"}
    assert "127.0.0.1" not in stored.visitor


def test_ticked_ratings_are_shown_but_never_tags(client):
    made = share(ratings=True).json()
    assert "1371" in client.get(made["url"]).text
    assert client.get(f"/api/v1/shares/{made['token']}/").json()["gap"] == 100
    assert "dyslexic" not in json.dumps(Share.objects.get().summary)


def test_only_its_maker_deletes_a_link(client, member, outsider):
    made = share().json()
    path = f"/api/v1/shares/{made['token']}/"
    assert api_of(outsider).delete(f"{path}?key=wrong").status_code == 403
    assert client.post(reverse("delete-share", args=[made["token"]])).status_code == 403
    assert APIClient().delete(f"{path}?key={made['key']}").status_code == 204
    assert client.get(made["url"]).status_code == 404
    own = share(api_of(member)).json()
    assert api_of(member, can_write=False).delete(f"/api/v1/shares/{own['token']}/").status_code == 403
    assert api_of(member).delete(f"/api/v1/shares/{own['token']}/").status_code == 204


def test_each_address_has_a_quota():
    client = APIClient()
    assert [share(client).status_code for _ in range(51)] == [201] * 50 + [400]
    assert share(address="127.0.0.2").status_code == 201


def test_visitors_together_have_a_quota_in_bytes_that_spares_users(member):
    share()
    Share.objects.update(size=100 * MEGABYTE - Share.objects.get().size)  # which leaves room for one more
    assert [share(address=f"127.0.0.{host}").status_code for host in (2, 3)] == [201, 400]
    assert share(api_of(member)).status_code == 201


def test_users_list_and_delete_their_own_links_only(client, member, outsider):
    share()
    share(api_of(outsider))
    plain, rated = share(api_of(member)).json(), share(api_of(member), ratings=True).json()
    listed = api_of(member).get("/api/v1/shares/").json()["results"]
    assert [(link["url"], link["has_ratings"]) for link in listed] == [(rated["url"], True), (plain["url"], False)]
    assert APIClient().get("/api/v1/shares/").status_code == 401
    assert client.get(reverse("shares")).status_code == 302
    page = browser_of(member).post(reverse("delete-share", args=[rated["token"]]), follow=True)
    assert [link.token for link in page.context["page"]] == [plain["token"]]
