"""A league that a release exported, imported by today's site."""

import pytest

from tests.conftest import api_of
from tests.release.releases import RELEASES, losses

PLAYER_FIELDS = ["rating", "tags", "discord_id", "riot_ids", "main_role", "entered_rank"]
STANDING_FIELDS = ["games", "wins", "losses", "ties"]


def by_name(listing, fields):
    return {row["name"]: {field: row[field] for field in fields if field in row} for row in listing["results"]}


@pytest.mark.parametrize("release", RELEASES, ids=str)
@pytest.mark.parametrize("slug", ["rift", "club"])
def test_an_export_gives_the_same_players_and_standings(release, slug, site_admin):
    api, league = api_of(site_admin), f"/api/v1/leagues/{slug}/"
    with (release.folder / f"{slug}.zip").open("rb") as export:
        reply = api.post("/api/v1/leagues/import/", {"file": export}, format="multipart")
    assert reply.status_code == 201, reply.content
    assert reply.json()["kind"] == release.seen["calls"]["olive"][league]["kind"]

    for part, fields in (("players", PLAYER_FIELDS), ("standings", STANDING_FIELDS)):
        then = by_name(release.seen["calls"]["olive"][f"{league}{part}/"], fields)
        now = by_name(api.get(f"{league}{part}/").json(), fields)
        assert len(then) > 10
        assert now.keys() == then.keys()
        assert list(losses(then, now)) == []
