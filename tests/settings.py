"""The real settings, with a scratch data folder and every outside service pointed at a closed loopback port.

TEST_DATABASE_URL and TEST_REDIS_URL choose the servers; a developer's own DATABASE_URL is never touched. Every test
empties that Redis database, so for a parallel run write its number as `{worker}`, which gives each process its own.
"""

import os
from tempfile import TemporaryDirectory

scratch = TemporaryDirectory(prefix="evensides-tests-")
for name in [name for name in os.environ if name.startswith("EVENSIDES_")]:
    del os.environ[name]
os.environ.update(
    EVENSIDES_DATA_DIR=scratch.name,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL="",
    RIOT_API_KEY="",
    RIOT_API_URL="http://127.0.0.1:1/{route}",
    DATA_DRAGON_URL="http://127.0.0.1:1",
    DISCORD_URL="http://127.0.0.1:1",
    DISCORD_APP_ID="",
    DISCORD_PUBLIC_KEY="",
    DISCORD_BOT_TOKEN="",
    DISCORD_CLIENT_SECRET="",
    OPENBLAS_NUM_THREADS="1",
    DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright runs an event loop in the test's thread
)

from config.settings import *  # noqa: E402, F403
from config.settings import CACHES, DATA_DIR, DATABASES, redis_counters  # noqa: E402

SECRET_KEY = "the same in every run, and long enough for the hosting check"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of the static files
WHITENOISE_MAX_AGE = 10**9  # the browser's clock is far ahead of the tests', and would find every file stale
DATABASES["default"]["CONN_MAX_AGE"] = 0
# A file, so that the live server's threads lock it as they would in use.
is_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3") if is_sqlite else f"evensides_{os.getpid()}"}
# Only the counters: tasks stay in memory, where no worker picks them up.
if redis_url := os.environ.get("TEST_REDIS_URL"):
    worker = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    CACHES["shared_counters"] = redis_counters(redis_url.format(worker=worker))
