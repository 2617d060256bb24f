"""One piece of a bot's code reads every kind of teams."""

import json

import pytest

from tests.guards.calls import call
from tests.guards.world import Caller


@pytest.mark.parametrize(
    ("league", "name", "method", "kind"),
    [("lol", "lineups", "POST", "lineup"), ("rated", "draws", "POST", "draw"), ("rated", "draw", "GET", "draw")],
)
def test_line_ups_and_draws_read_alike(site, db, league, name, method, kind):
    scene = getattr(site, league)
    for player in scene.league.players.all():
        scene.league.players.filter(pk=player.pk).update(discord_id=f"77{player.pk}")

    sheet = json.loads(call(scene, Caller("owner", "write"), f"api:{name}", method).body)

    assert (sheet["kind"], sheet["bench"]) == (kind, sheet["substitutes"])
    assert sheet["chat_text"].endswith(sheet["public_url"])
    assert all({"name", "total", "average"} <= team.keys() for team in sheet["teams"])
    seats = [seat for team in sheet["teams"] for seat in team["players"]]
    assert [seat["discord_id"] for seat in seats] == [f"77{seat['id']}" for seat in seats] != []
    assert {(bool(seat["role"]), seat["captain"], seat["score"] > 0) for seat in seats} == {
        (kind == "lineup", False, True)
    }
