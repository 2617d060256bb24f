from django.template import Context, Template
from django.urls import reverse

from riot_sync import keys
from riot_sync.models import Account
from tests.conftest import api_of, browser_of
from tests.queries import count_queries
from tests.riot_sync.conftest import ARAM, finish_syncs, synced, track

SYNCS, KEY = "/api/v1/leagues/rift/syncs/", "/api/v1/site/riot-key/"


def status_line(member):
    return Template("{% load sync_status %}{% sync_status member '/' '#players' %}").render(Context({"member": member}))


def test_admins_start_syncs_and_members_watch_them(league, admin, member, outsider, club, riot):
    track(league, ARAM)
    assert api_of(member).post(SYNCS).status_code == 403
    assert api_of(admin).post("/api/v1/leagues/club/syncs/").status_code == 404

    started = api_of(admin).post(SYNCS).json()
    assert started["state"] == "queued"
    assert api_of(admin).post(SYNCS).json()["id"] == started["id"]
    progress = reverse("sync-progress", args=["rift"])
    assert "Syncing with Riot" in browser_of(member).get(progress).text
    finish_syncs()

    assert "sync-ended" in browser_of(member).get(progress).headers["HX-Trigger"]
    assert api_of(member).get(f"{SYNCS}{started['id']}/").json()["state"] == "done"
    assert api_of(outsider).get(f"/api/v1/leagues/elsewhere/syncs/{started['id']}/").status_code == 404
    [account] = api_of(member).get("/api/v1/leagues/rift/riot-accounts/").json()["results"]
    assert (account["riot_id"], account["platform"], account["is_imported"]) == (ARAM, "sg2", True)


def test_only_admins_are_told_of_problems(league, admin, member):
    track(league, ARAM)
    Account.objects.update(problem="Riot does not know this Riot ID.")
    assert synced(league).failure == "no_key"

    for words in ("no Riot key", "Riot does not know", "Sync now"):
        assert words in status_line(admin)
        assert words not in status_line(member)


def test_the_key_is_tested_and_never_shown(site_admin, owner, riot, settings, caplog):
    settings.RIOT_API_KEY = "from-the-environment"
    riot.set(key="RGAPI-good")
    browser, api, page = browser_of(site_admin), api_of(site_admin), reverse("riot-key")
    assert browser_of(owner).get(page).status_code == api_of(owner).get(KEY).status_code == 403

    refused = browser.post(page, {"key": "RGAPI-bad"})
    assert "turned this key down" in refused.text
    assert "look like" in api.put(KEY, {"key": "RGAPI-é\nx"}).json()["key"][0]
    assert keys.current_key() == "from-the-environment"
    saved = browser.post(page, {"key": " RGAPI-good "}, follow=True)
    assert keys.current_key() == "RGAPI-good"

    shown = refused.text + saved.text + api.put(KEY, {"key": "RGAPI-good"}).text + caplog.text
    assert "RGAPI-good" not in shown
    assert "RGAPI-bad" not in shown
    assert api.delete(KEY).status_code == 204
    assert keys.current_key() == "from-the-environment"


def test_query_counts_do_not_grow(league, admin):
    client, counts = browser_of(admin), []
    for names in (["Ann"], ["Bob", "Cyd", "Dot"]):
        track(league, *(f"{name}#EUW" for name in names))
        synced(league)
        paths = (reverse("sync", args=["rift"]), SYNCS, "/api/v1/leagues/rift/riot-accounts/")
        counts.append([count_queries(client, path) for path in paths])
    assert counts[0] == counts[1]
