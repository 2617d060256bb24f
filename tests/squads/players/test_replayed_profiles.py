import json

import pytest
import requests

from tests.processes import Replay, wait_until
from tests.shared_data import shared_file


def test_every_replayed_profile_is_the_expected_one_through_rest(site):
    expected = json.loads(shared_file("data/riot/expected-profiles.json").read_text())
    with Replay() as riot, requests.Session() as api:
        site.env |= {"RIOT_API_URL": riot.url, "RIOT_API_KEY": riot.KEY}
        site.run("createsuperuser", "--noinput", "--username", "sam")
        api.headers["Authorization"] = f"Bearer {site.run('create_token', 'sam').strip()}"
        site.serve()
        leagues = f"{site.url}/api/v1/leagues"
        league = f"{leagues}/{api.post(f'{leagues}/', json={'name': 'Rift'}).json()['slug']}"
        ids = {
            riot_id: api.post(f"{league}/players/", json={"name": riot_id, "riot_ids": [riot_id]}).json()["id"]
            for riot_id in expected
        }
        sync = api.post(f"{league}/syncs/").json()["id"]
        wait_until(lambda: api.get(f"{league}/syncs/{sync}/").json()["state"] == "done", seconds=180)
        profiles = {riot_id: api.get(f"{league}/players/{pk}/profile/").json() for riot_id, pk in ids.items()}

    assert len(profiles) == 16
    for riot_id, wanted in expected.items():
        profile = profiles[riot_id]
        assert (profile["main_role"], list(profile["roles"])) == (wanted["main_role"], list(wanted["roles"])), riot_id
        assert profile["form"] == pytest.approx(wanted["form"]), riot_id
        for role, stats in wanted["roles"].items():
            if profile["rank"]["origin"] == "league":  # its score depends on who else is in the league
                del stats["classic_score"]
            assert {name: profile["roles"][role][name] for name in stats} == pytest.approx(stats), (riot_id, role)
