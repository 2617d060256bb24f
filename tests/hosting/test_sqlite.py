import stat
from concurrent.futures import ThreadPoolExecutor

from tests.hosting.visitors import Visitor, admin_script, sql

CLIENTS, ROUNDS = 20, 5


def test_processes_that_start_together_migrate_once(empty_site):
    site = empty_site
    processes = [site.spawn("clearsessions") for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert site.log.read_text() == ""
    assert {stat.S_IMODE(path.stat().st_mode) for path in site.folder.glob("data/*")} == {0o600}
    assert sql(site, "SELECT COUNT(*) - COUNT(DISTINCT app || name) FROM django_migrations") == 0


def test_twenty_clients_write_at_once(site):
    site.serve("--processes", "2")
    script = admin_script(site)
    league = "leagues/" + script.call("POST", "leagues/", {"name": "Club", "kind": "rated"})["slug"]

    def write(number):
        client = Visitor(site.url)
        client.headers = script.headers
        for turn in range(ROUNDS):
            players = [
                client.call("POST", f"{league}/players/", {"name": f"{side} {number}-{turn}", "rating": 5})["id"]
                for side in "AB"
            ]
            client.call("POST", f"{league}/results/", {"teams": [[player] for player in players], "winner": 0})

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(write, range(CLIENTS)))

    assert script.call("GET", f"{league}/players/")["count"] == 2 * CLIENTS * ROUNDS
    assert script.call("GET", f"{league}/results/")["count"] == CLIENTS * ROUNDS
    # A call that was asked to come back leaves this line. Any other 503 has failed its client above.
    logged = [line for line in site.log.read_text().splitlines() if "django.request: Service Unavailable" not in line]
    assert len(logged) == 2, logged  # where the site is, and the link that makes its admin
    assert {path.name for path in site.folder.iterdir()} == {"data", "log"}
