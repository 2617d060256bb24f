import json

import pytest

from tests.conftest import api_of
from tests.riot_sync.conftest import downloads_were_once, finish_syncs
from tests.shared_data import shared_file

LEAGUE = "/api/v1/leagues/rift"


def test_every_replayed_profile_is_the_expected_one_through_rest_and_faults(admin, replay):
    expected = json.loads(shared_file("data/riot/expected-profiles.json").read_text("utf-8"))
    api = api_of(admin)
    ids = {name: api.post(f"{LEAGUE}/players/", {"name": name, "riot_ids": [name]}).data["id"] for name in expected}
    replay.set(fault_every=7)
    sync = api.post(f"{LEAGUE}/syncs/").data
    finish_syncs()

    assert api.get(f"{LEAGUE}/syncs/{sync['id']}/").data["state"] == "done"
    assert downloads_were_once(replay)
    assert len(ids) == 16
    for name, wanted in expected.items():
        profile = api.get(f"{LEAGUE}/players/{ids[name]}/profile/").json()
        assert (profile["main_role"], list(profile["roles"])) == (wanted["main_role"], list(wanted["roles"])), name
        assert profile["form"] == pytest.approx(wanted["form"]), name
        for role, stats in wanted["roles"].items():
            if profile["rank"]["origin"] == "league":  # its score depends on who else is in the league
                del stats["classic_score"]
            assert {stat: profile["roles"][role][stat] for stat in stats} == pytest.approx(stats), (name, role)
