from unittest.mock import Mock

import redis
from django.core.cache import caches

from rosters.common import limits


def test_a_redis_that_hangs_is_not_asked_again_for_every_call(monkeypatch, settings):
    settings.RATE_LIMITS = {"api": (10, 10**10)}
    add = Mock(side_effect=redis.TimeoutError)
    monkeypatch.setattr(caches["shared_counters"], "add", add)
    assert [limits.count("api", "sam") for _ in range(3)] == [1, 2, 3]
    assert add.call_count == 1
