"""Everything that a host may change comes from the environment; docs/hosting.md lists the variables."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from config.data_folder import stored_secret
from config.time_zones import zone_names

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent

# Storage. The demo keeps to its own folder, whatever else is configured.

DEMO = env.bool("EVENSIDES_DEMO", False)
DATA_DIR = Path(env.str("EVENSIDES_DATA_DIR", "") or user_data_path("evensides", appauthor=False)).expanduser()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
if DEMO:
    DATA_DIR /= "demo"
    DATA_DIR.mkdir(mode=0o700, exist_ok=True)
DATABASE_URL = "" if DEMO else env.str("DATABASE_URL", "")
REDIS_URL = "" if DEMO else env.str("REDIS_URL", "")

if DATABASE_URL and not DATABASE_URL.startswith(("postgres://", "postgresql://", "sqlite://")):
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME, or be unset.")
database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "evensides.sqlite3"}
)
if database["ENGINE"] == "django.db.backends.sqlite3":
    # Writers queue up instead of failing, and never block readers.
    database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON; "
        "PRAGMA cache_size=-500",  # Kilobytes. Each thread has its own cache, which any other's write empties.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    # Only a web process has threads to share a pool. In a command, one would hide why connecting fails.
    if env.bool("EVENSIDES_WEB_PROCESS", False):
        database["OPTIONS"]["pool"] = {"min_size": 10, "max_size": 17, "timeout": 2, "reconnect_timeout": 2}
        database["CONN_MAX_AGE"] = 0
DATABASES = {"default": {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_TIMEOUTS = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}


def in_memory(name: str, entries: int) -> dict[str, object]:
    backend = "django.core.cache.backends.locmem.LocMemCache"
    return {"BACKEND": backend, "LOCATION": name, "OPTIONS": {"MAX_ENTRIES": entries}}


def redis_counters(url: str) -> dict[str, object]:
    backend = "django.core.cache.backends.redis.RedisCache"
    return {"BACKEND": backend, "LOCATION": url, "KEY_PREFIX": "evensides", "OPTIONS": REDIS_TIMEOUTS}


LOCAL_COUNTERS = in_memory("counters", 50_000)
CACHES = {
    "default": in_memory("default", 1000),
    "template_fragments": in_memory("fragments", 2000),
    "long_fragments": in_memory("long", 150),  # of tens of kilobytes each
    "local_counters": LOCAL_COUNTERS,
    "shared_counters": redis_counters(REDIS_URL) if REDIS_URL else LOCAL_COUNTERS,
}

# The public address, and the security that follows from it.

DEBUG = False
SECRET_KEY = env.str("EVENSIDES_SECRET", "") or stored_secret(DATA_DIR)
PUBLIC_URL = env.str("EVENSIDES_URL", "").rstrip("/")
public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (public.scheme not in {"http", "https"} or not public.hostname or public.path):
    raise ImproperlyConfigured(f"EVENSIDES_URL must look like https://teams.example.org, not {PUBLIC_URL!r}.")
USES_TLS = public.scheme == "https"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if public.hostname:
    ALLOWED_HOSTS.append(f"[{public.hostname}]" if ":" in public.hostname else public.hostname)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "rosters.common.unsent.csrf_failure"
TRUSTED_PROXIES = env.str("EVENSIDES_PROXIES", "").replace(",", " ").split() or ["127.0.0.0/8", "::1"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = USES_TLS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if USES_TLS else None
SECURE_SSL_HOST = public.netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if USES_TLS else 0
# These ask for HSTS with includeSubDomains and preload, which could lock the host's other sites for a year.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_AGE = 90 * 24 * 3600
# Cookies ignore ports, so the demo would otherwise log its visitor out of a real site on the same machine.
SESSION_COOKIE_NAME = "evensides_demo" if DEMO else "evensides"
# Room for 10 MB of results as JSON, which is read whole when it comes with an Idempotency-Key.
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES = 12 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000
# Paths that take more, here and in deploy/nginx.conf. A replay has 15 MB for each half hour.
LARGER_REQUESTS = {
    r"(/api/v1)?/leagues/[^/]+/scoreboards/": 64 * 1024 * 1024,
    r"/api/v1/leagues/import/|/import-league/": 64 * 1024 * 1024,
}

# Other services.

RIOT_API_KEY = "" if DEMO else env.str("RIOT_API_KEY", "")
RIOT_API_URL = env.str("RIOT_API_URL", "https://{route}.api.riotgames.com").rstrip("/")
DATA_DRAGON_URL = env.str("DATA_DRAGON_URL", "https://ddragon.leagueoflegends.com").rstrip("/")
DISCORD_URL = env.str("DISCORD_URL", "https://discord.com").rstrip("/")
DISCORD_APP_ID = "" if DEMO else env.str("DISCORD_APP_ID", "").strip()
DISCORD_PUBLIC_KEY = "" if DEMO else env.str("DISCORD_PUBLIC_KEY", "").strip()
DISCORD_BOT_TOKEN = "" if DEMO else env.str("DISCORD_BOT_TOKEN", "").strip()
DISCORD_CLIENT_SECRET = "" if DEMO else env.str("DISCORD_CLIENT_SECRET", "").strip()

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "font-src": [SELF],
        "manifest-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:", f"{DATA_DRAGON_URL}/"],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Django.

INSTALLED_APPS = [
    "config",
    "squads",
    "riot_sync",
    "rosters",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "config.middleware.ProxyMiddleware",
    "config.middleware.GateMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "rosters.common.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rosters.accounts.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rosters.common.waiting.StillWorkingMiddleware",
    "config.middleware.TimeZoneMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

# A wheel carries the templates inside this package; a checkout has them at the top.
TEMPLATE_DIR = PACKAGE_DIR / "templates" if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "rosters.templatetags.display"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "rosters.common.access.league_context",
            ],
        },
    }
]
FORM_RENDERER = "config.forms.FormRenderer"

# Served straight from the apps, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

AUTH_USER_MODEL = "rosters.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

zone = env.str("EVENSIDES_TIME_ZONE", "") or "UTC"
if zone not in zone_names():
    raise ImproperlyConfigured(f"EVENSIDES_TIME_ZONE must look like Europe/Oslo, not {zone!r}.")
TIME_ZONE = zone_names()[zone]
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Refusals are routine, and their paths may hold an invitation or a reset link.
        "django.request": {"level": "ERROR"},
        # It would warn of every try while the database is away.
        "psycopg.pool": {"level": "ERROR"},
    },
}

# REST.

RATE_LIMITS = {  # scope: (calls, seconds)
    "api": (1200, 60),
    "visitor_draw": (120, 60),
    "login": (10, 300),
    "bad_token": (30, 60),
    "invitation": (30, 300),
    "sign_up": (60, 300),
}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rosters.common.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rosters.common.api.permissions.WholeAccount"],
    "DEFAULT_THROTTLE_CLASSES": ["rosters.common.api.throttling.CallThrottle"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rosters.common.api.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "rosters.common.api.pagination.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "rosters.common.api.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "rosters.common.api.errors.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Evensides",
    "DESCRIPTION": "Fair teams for League of Legends groups and any other game.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/(leagues/{slug}/(?=.))?",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "TAGS": [
        {"name": name, "description": description}
        for name, description in {
            "draws": "Balanced or random teams for any group, and links that share them.",
            "rounds": "Many rounds of teams at once, with as few repeated pairs as can be.",
            "lineups": "Two League of Legends teams with a player in every role, and their report.",
            "nights": "An evening of games: who is here, who sits out and what is next.",
            "results": "Games that were played.",
            "scoreboards": "Each player's figures in a game, from a replay or match history.",
            "honours": "Records, leaders and season titles, and whose figures may be shared.",
            "standings": "Seasons, the table and how well the odds have matched.",
            "events": "What has happened in a league, for a bot to follow.",
            "players": "A league's players, with their accounts, profiles and records.",
            "rosters": "Named groups of a rated league's players.",
            "ratings": "What the organisers of a rated league think of its players.",
            "rules": "Who plays together, apart or on a given team.",
            "syncs": "Fetching matches and ranks from Riot.",
            "leagues": "Creating, setting up, exporting and deleting a league.",
            "members": "Who is in a league, and as which player.",
            "invitations": "Links into a league.",
            "discord": "Posting to a league's channel.",
            "account": "The caller's own login and tokens.",
            "site": "For the site's admin.",
        }.items()
    ],
    "ENUM_NAME_OVERRIDES": {
        "RoleEnum": "rosters.models.Role",
        "EventKindEnum": "squads.models.Event.Kind",
        "RuleKindEnum": "rosters.models.Rule.Kind",
        "LeagueKindEnum": "rosters.models.League.Kind",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "config.schema.hooks.describe_fields",
        "config.schema.hooks.add_examples",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
}

# Celery. Job state lives in the database, so a message is only a wake-up call and may be lost.

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    # A page that queues a task must not wait for a Redis that is down.
    {**REDIS_TIMEOUTS, "socket_timeout": 2, "max_retries": 0} if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "evensides"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # unset, it warns at every lost connection
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# No limit: a message whose receipt Redis missed would count against one for good, and the worker would take no more.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_TIMER_PRECISION = 0.05  # or a short back-off is rounded up to a second
CELERY_BEAT_SCHEDULER = "config.background:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "clear-expired-sessions": {"task": "config.tasks.clear_expired_sessions", "schedule": 24 * 3600},
    "start-due-syncs": {"task": "riot_sync.tasks.tick", "schedule": 30, "options": {"expires": 30}},
    "open-next-nights": {"task": "squads.tasks.open_next_nights", "schedule": 60, "options": {"expires": 60}},
    "register-discord-commands": {
        "task": "squads.tasks.register_commands",
        "schedule": 300,
        "options": {"expires": 300},
    },
    "send-due-posts": {"task": "squads.tasks.sweep_outbox", "schedule": 30, "options": {"expires": 30}},
}
