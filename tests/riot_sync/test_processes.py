"""The real server with its embedded worker, and the command as a second process."""

import requests

from tests.processes import wait_until
from tests.riot_sync.conftest import ASTER, ODD, calls

SET_UP = f"""
from riot_sync.accounts import link_account
from rosters.models import ApiToken, League, User
from rosters.players.services.players import add_player
from rosters.tokens import digest

league, user = League.objects.create(name="Rift", slug="rift"), User.objects.create_user("olive")
league.memberships.create(user=user, level="owner")
ApiToken.objects.create(user=user, name="test", digest=digest("token"), can_write=True)
for riot_id in {[ASTER, ODD]}:
    link_account(add_player(league, riot_id), riot_id)
"""
COUNT_MATCHES = "from riot_sync.models import Match; print(Match.objects.filter(played_at__isnull=False).count())"


def test_the_server_catches_up_by_itself_and_shares_the_work_with_the_command(site, riot):
    site.env |= {"RIOT_API_URL": riot.url, "RIOT_API_KEY": riot.KEY}
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.slow_beat_settings"
    site.run("shell", "-c", SET_UP)
    riot.set(fault_every=25, delay=0.02)

    def syncs():
        reply = requests.get(f"{site.url}/api/v1/leagues/rift/syncs/", headers={"Authorization": "Bearer token"})
        return reply.json()["results"]

    site.serve()
    wait_until(lambda: any(sync["matches_read"] for sync in syncs()))
    assert "rift: synced" in site.run("sync", "rift")

    assert {sync["state"] for sync in syncs()} == {"done"}
    assert calls(riot, "match 200") == int(site.run("shell", "-v0", "-c", COUNT_MATCHES)) > 150
    assert "Traceback" not in site.log.read_text()
