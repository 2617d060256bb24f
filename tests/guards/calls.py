"""The site's routes, and a way to call one that notes what it wrote and then undoes it."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urljoin

from django.core.files import File
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from riot_sync.models import Participation
from tests.conftest import forget_what_was_shown
from tests.guards.inputs import inputs
from tests.guards.table import IN, LOG_IN, WHO, Who, exists_in
from tests.guards.world import MEMBER, OWNER, SITE_ADMIN, VISITOR

PARAMETER = re.compile(r"([\w-]*)/<\w+:(\w+)>")
# By the part of the path that comes before it, which of the scene's ids a parameter takes.
ID_AFTER = {
    "players": "player",
    "members": "membership",
    "claims": "claim",
    "invitations": "invitation",
    "rosters": "roster",
    "rules": "rule",
    "seasons": "season",
    "draws": "draw",
    "sheets": "draw",
    "rounds": "rounds",
    "results": "result",
    "nights": "night",
    "lineups": "lineup",
    "accounts": "account",
    "syncs": "sync",
    "scoreboards": "scoreboard",
    "answers": "player",
    "log": "answer_change",
    "newcomers": "newcomer",
    "requests": "join_request",
}
OF_A_PLANNED_NIGHT = {
    f"night-{action}" for action in ("change", "call-off", "link", "answers", "answer", "log", "undo", "texts", "start")
}
ID_FOR = {
    "lineup-result": "played_lineup",
    "draw-result": "played_draw",
    "restore-result": "voided_result",
    "night-matches": "three_team_night",
}
LEAD_TO_DISCORD = ("/discord/login/", "/account/discord/link/")
WRITES = ("INSERT", "UPDATE", "DELETE")
STORE_NOTHING = ("quick-", "preview-", "draw-sizes", "night-games", "lobby-chat", "scored-lineup")


def walk(patterns, prefix="/", namespace=""):
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        if isinstance(each, URLResolver):
            yield from walk(each.url_patterns, route, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield f"{namespace}{each.name}", route


ALL_ROUTES = list(walk(get_resolver().url_patterns))
ROUTES = dict(ALL_ROUTES)


def id_name(name, segment):
    if name.removeprefix("api:") in OF_A_PLANNED_NIGHT and segment == "nights":
        return "planned_night"
    return ID_FOR.get(name.removeprefix("api:"), ID_AFTER[segment]) if segment in ID_AFTER else None


def path_values(scene, name):
    league, site = scene.league, scene.site
    others = {
        "leagues": lambda: league.slug,
        "tokens": lambda: site.token,
        "users": lambda: site.users["member"].pk,
        "shares": lambda: site.share,
        "join": lambda: league.invitations.get(pk=scene.ids.invitation).token,
        "teams": lambda: league.sheets.get(pk=scene.ids.played_lineup).token,
        "groups": lambda: league.rounds_plans.get(pk=scene.ids.rounds).token,
        "matches": lambda: getattr(Participation.objects.filter(account__links__league=league).first(), "match_id", 1),
        "in": lambda: league.plans.get(nights=scene.ids.planned_night).token,
        "calendars": lambda: league.calendar_feed.token,
        "tables": lambda: site.table_token,
        "setup": lambda: "guess",
        "revisions": lambda: 1,
        "citations": lambda: 1,
        "games": lambda: 2,
    }
    return [
        getattr(scene.ids, field) if (field := id_name(name, segment)) else others[segment]()
        for segment, _ in PARAMETER.findall(ROUTES[name])
    ]


def path_of(scene, name):
    if name == "reset-password":
        return scene.site.reset_link
    return re.sub("<.*?>", "{}", ROUTES[name]).format(*path_values(scene, name))


def caller_for(name, method):
    """Someone for whom the call works."""
    strangers = {"login": VISITOR, "join": VISITOR, "api:join": SITE_ADMIN}
    if name.removeprefix("api:") in {"vote", "consent"}:  # Only the member has a player.
        return MEMBER
    callers = {Who.SITE_ADMIN: SITE_ADMIN, Who.TOKEN_HOLDER: MEMBER, Who.SHARE_MAKER: MEMBER, Who.ACCOUNT: MEMBER}
    return strangers.get(name, callers.get(WHO[name, method], OWNER))


def calls_in(scene):
    """Every call that works in this league, and its caller."""
    for (name, method), who in WHO.items():
        if exists_in(scene.league, name) and who not in {Who.DISCORD, Who.CLOSED, Who.GONE}:
            yield name, method, caller_for(name, method)


def calls_once(site, *, rather_lol=False):
    """Each call in one league only, as a rule the rated one where there is a choice."""
    scenes = (site.rated, site.lol) if rather_lol else (site.lol, site.rated)
    return {call[:2]: (scene, *call) for scene in scenes for call in calls_in(scene)}.values()


@contextmanager
def undone():
    """Gives the list of the statements that write."""
    writes = []

    def note(execute, sql, *args):
        if sql.startswith(WRITES):
            writes.append(sql)
        return execute(sql, *args)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            yield writes
        transaction.set_rollback(True)
    if writes:
        forget_what_was_shown()


CLIENT = Client(raise_request_exception=False)


def send(scene, caller, method, path, data=None, *, follow=False, **headers):
    """The reply has its `writes` and its `body`."""
    with undone() as writes:
        reply = send_for_good(scene, caller, method, path, data, follow=follow, **headers)
    reply.writes = writes
    return reply


def send_for_good(scene, caller, method, path, data=None, *, follow=False, **headers):
    follow = follow and not path.startswith(LEAD_TO_DISCORD)
    CLIENT.cookies.clear()
    CLIENT.cookies.load(scene.headers[caller].get("Cookie", ""))
    headers = {name: value for name, value in scene.headers[caller].items() if name != "Cookie"} | headers
    has_file = isinstance(data, dict) and any(isinstance(value, File) for value in data.values())
    if method == "GET" or (method == "POST" and (has_file or not path.startswith("/api/"))):
        reply = getattr(CLIENT, method.lower())(path, data, follow=follow, headers=headers)
    else:
        reply = CLIENT.generic(method, path, json.dumps(data), "application/json", headers=headers)
    return with_body(reply)


def with_body(reply):
    reply.body = reply.getvalue()
    reply.context = reply.templates = None  # Thousands of replies are kept, and these are large.
    return reply


def stores_nothing(name, method):
    return method == "GET" or name.removeprefix("api:").startswith(STORE_NOTHING)


def outcome(reply):
    if reply.status_code == 401 or reply.get("Location", "").startswith(f"{reverse('login')}?next="):
        return LOG_IN
    return IN if reply.status_code <= 400 else reply.status_code


def has_worked(reply, name, method):
    """Otherwise a missing guard could hide behind a refused form."""
    return reply.status_code < 400 and (stores_nothing(name, method) or reply.writes)


def call(scene, caller, name, method, **options):
    return send(scene, caller, method, path_of(scene, name), inputs(scene, name, method), **options)


def call_and_follow(scene, browser, name, method):
    """The call's own reply, and the one that a browser ends on. Each has all that was written until then."""
    path = path_of(scene, name)
    with undone() as writes:
        first = last = send_for_good(scene, browser, method, path, inputs(scene, name, method))
        first.writes = list(writes)
        if "Location" in first and first.status_code >= 300 and not path.startswith(LEAD_TO_DISCORD):
            last = with_body(CLIENT.get(urljoin(path, first.url), follow=True))
            last.writes = writes
    return first, last
