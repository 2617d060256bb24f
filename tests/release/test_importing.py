"""A league that a release exported, brought into a new one by today's importers."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.conftest import api_of
from tests.release.releases import RELEASES, losses

PLAYER_FIELDS = ["rating", "tags", "discord_id", "riot_ids", "main_role", "entered_rank"]
STANDING_FIELDS = ["games", "wins", "losses", "ties"]


def by_name(listing, fields):
    return {row["name"]: {field: row[field] for field in fields if field in row} for row in listing["results"]}


@pytest.mark.parametrize("release", RELEASES, ids=str)
@pytest.mark.parametrize("slug", ["rift", "club"])
def test_an_export_gives_the_same_players_and_standings(release, slug, club, owner):
    api, league = api_of(owner), f"/api/v1/leagues/{slug}/"
    with ZipFile(release.folder / f"{slug}.zip") as export:
        for part in ("players", "results"):
            file = BytesIO(export.read(f"{part}.csv"))
            reply = api.post(f"{league}{part}/import/", {"file": file}, format="multipart")
            assert reply.status_code < 300, reply.content

    for part, fields in (("players", PLAYER_FIELDS), ("standings", STANDING_FIELDS)):
        then = by_name(release.seen["calls"]["olive"][f"{league}{part}/"], fields)
        now = by_name(api.get(f"{league}{part}/").json(), fields)
        assert len(then) > 10
        assert now.keys() == then.keys()
        assert list(losses(then, now)) == []
