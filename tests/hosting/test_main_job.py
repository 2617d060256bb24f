"""Several processes on PostgreSQL and Redis."""

import signal

from tests.hosting.visitors import League, admin_script, matches_fetched, matches_stored, point_at, sql
from tests.processes import Replay, wait_until

ALL_ALIVE = {"database": True, "disk": None, "worker": True, "beat": True, "key": True}


def test_from_riot_ids_to_a_line_up(empty_site, postgres, redis, riot, expected):
    site = empty_site
    site.env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    point_at(site, riot)
    # All three meet an empty database, as they do under Compose.
    processes = [site.spawn("worker"), site.spawn("beat"), site.serve("--processes", "2")]
    wait_until(lambda: site.health() == ALL_ALIVE)

    script = admin_script(site)
    league = League(script, "Rift Night", expected)
    league.start_sync()
    league.wait_until_synced()

    league.assert_profiles(expected)
    assert matches_fetched(riot) == matches_stored(site)
    assert league.make_lineup()["report"]["sections"]
    assert script.call("GET", "site/status/")["redis_is_alive"]

    for process in processes:
        process.send_signal(signal.SIGTERM)
    assert [process.wait(60) for process in processes] == [0, 0, 0]
    assert "Traceback" not in site.log.read_text()


def test_two_workers_and_a_command_share_one_rate_limit(big_site, expected):
    site, (first, second, third, *_) = big_site, expected
    with Replay(limits="60:1") as riot:
        point_at(site, riot)
        site.serve()
        script = admin_script(site)
        leagues = [League(script, "North", [first, second]), League(script, "South", [second, third])]
        for league in leagues:
            league.start_sync()
        site.spawn("worker")
        site.spawn("worker")
        site.run("sync")

        for league in leagues:
            league.wait_until_synced()
            league.assert_profiles(expected)
        assert not [reply for reply in riot.stats() if reply.endswith(" 429")]
        assert matches_fetched(riot) == matches_stored(site)
    assert sql(site, "SELECT COUNT(*) FROM riot_sync_account") == 3
