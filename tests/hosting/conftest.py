import json

import pytest

from tests.processes import SharedReplay, Site
from tests.servers import Postgres, Redis
from tests.shared_data import shared_file


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="package")
def migrated_database(postgres, tmp_path_factory):
    template = Site(tmp_path_factory.mktemp("template"))
    template.env["DATABASE_URL"] = postgres.new_database()
    template.migrate()
    return template.env["DATABASE_URL"]


@pytest.fixture
def big_site(empty_site, postgres, migrated_database, redis):
    """A site on PostgreSQL and Redis, with its tables made and no process started yet."""
    empty_site.env |= {"DATABASE_URL": postgres.new_database(copy_of=migrated_database), "REDIS_URL": redis.url}
    return empty_site


@pytest.fixture(scope="package")
def shared_replay():
    with SharedReplay() as server:
        yield server


@pytest.fixture
def riot(shared_replay):
    shared_replay.reset()
    return shared_replay


@pytest.fixture
def expected():
    return json.loads(shared_file("data/riot/expected-profiles.json").read_text("utf-8"))
