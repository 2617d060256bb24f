import json

import pytest

from tests.processes import Replay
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


@pytest.fixture
def big_site(site, postgres, redis):
    """A site on an empty PostgreSQL database and Redis, with no process started yet."""
    site.env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    return site


@pytest.fixture
def riot():
    with Replay() as server:
        yield server


@pytest.fixture
def expected():
    return json.loads(shared_file("data/riot/expected-profiles.json").read_text("utf-8"))
