"""What the site shows: every route that answers a GET, for the records that it can be asked about."""

import re
from itertools import product

from django.test import Client
from django.urls import URLResolver, get_resolver

from rosters.models import Invitation, League, Player
from squads.models import Revision, Share, TeamSheet
from tests.release.contents import Page, contents

PARAMETER = re.compile(r"([\w-]*)/<\w+:\w+>")
# These describe the release and its host, not what users stored.
NOT_STORED = ("/healthz", "/api/v1/schema/", "/api/v1/docs/", "/api/v1/site/status/")
# Who looks, and at how many records of each kind. Line-ups, draws and nights differ most, so Olive opens them all.
SCRIPTS = {"olive": 99, "max": 1, "sam": 1, "club only": 0, "read-only": 0}
BROWSERS = {"olive": 2, "max": 1, "sam": 1}


def routes(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
        elif f"{prefix}{each.pattern}" not in NOT_STORED:
            yield f"{prefix}{each.pattern}"


def ends(values, count):
    """The first and last were made to differ most."""
    values = list(values)
    return values if len(values) <= count else values[: count - count // 2] + values[len(values) - count // 2 :]


def values_for(segment, league, route, count):
    every = 99 if count > 1 else count
    records = {
        "players": (Player.with_erased.filter(league=league), min(count, 6)),
        "members": (league.memberships, count),
        "rosters": (league.rosters, count),
        "rules": (league.rules, count),
        "seasons": (league.seasons, count),
        "syncs": (league.syncs, count),
        "results": (league.results, min(count, 6)),
        "nights": (league.nights, every),
        "draws": (league.sheets.filter(kind="draw"), count if "csv" in route else every),
        "lineups": (league.sheets.filter(kind="lineup"), min(count, 2) if "citations" in route else every),
    }
    if segment in records:
        found, limit = records[segment]
        return ends(found.order_by("pk").values_list("pk", flat=True), limit)
    return {"leagues": [league.slug], "revisions": [1], "citations": [1, 2][:count]}.get(segment, [])


def paths(count):
    for route in routes(get_resolver().url_patterns):
        segments = PARAMETER.findall(route)
        if not segments and (count or route.endswith("/leagues/")):
            yield route
        for league in League.objects.order_by("pk") if segments and count else ():
            if league.slug in {"rift", "club"} or (count > 1 and route.endswith(("slug>/", "/discord/", "/syncs/"))):
                for values in product(*(values_for(segment, league, route, count) for segment in segments)):
                    yield re.sub("<.*?>", "{}", route).format(*values)


def further_calls():
    for revision in Revision.objects.filter(sheet__kind="draw", sheet__revisions__number=2).order_by("pk"):
        yield f"/api/v1/leagues/club/draws/{revision.sheet_id}/?revision={revision.number}"
    for league in League.objects.filter(slug__in=["rift", "club"]):
        for season in league.seasons.values_list("pk", flat=True):
            yield f"/api/v1/leagues/{league.slug}/standings/?season={season}"
    yield from (f"/api/v1/shares/{share.token}/" for share in Share.objects.order_by("pk"))


def get(path, **headers):
    reply = Client().get(path, headers={"Host": "localhost", **headers})
    assert reply.status_code < 500, path
    return reply


def held_by(reply):
    """None for a page, whose wording may change."""
    kind = reply["Content-Type"]
    return None if kind.startswith("text/html") else contents(kind, reply.getvalue())


def answers(wanted, **headers):
    replies = ((path, get(path, **headers)) for path in wanted)
    return {path: held_by(reply) for path, reply in replies if reply.status_code == 200}


def names_on(path, names):
    """In the page's order, which says who is in which team."""
    text = Page(get(path).text).text
    return re.findall("|".join(map(re.escape, sorted(set(names), key=len, reverse=True))), text)


def public_pages():
    for sheet in TeamSheet.objects.order_by("pk"):
        players = Player.with_erased.filter(league=sheet.league).values_list("name", flat=True)
        yield f"/teams/{sheet.token}/", [*players, *sheet.latest.team_names]
    for share in Share.objects.order_by("pk"):
        teams = get(f"/api/v1/shares/{share.token}/").json()["teams"]
        names = [each["name"] for team in teams for each in (team, *team["players"])]
        yield f"/shares/{share.token}/", names
    for invitation in Invitation.objects.order_by("pk"):
        yield f"/join/{invitation.token}/", [invitation.league.name]


def look(keys):
    def wanted(user, count, in_rest):
        found = [path for path in paths(count) if path.startswith("/api/") == in_rest]
        if user == "olive" and in_rest:
            found += further_calls()
        return [path for path in found if user != "sam" or "/site/" in path]

    return {
        "calls": {
            user: answers(wanted(user, count, True), Authorization=f"Bearer {keys['tokens'][user]}")
            for user, count in SCRIPTS.items()
        },
        "pages": {
            user: answers(wanted(user, count, False), Cookie=keys["cookies"][user]) for user, count in BROWSERS.items()
        },
        "public": {path: names_on(path, names) for path, names in public_pages()},
    }
