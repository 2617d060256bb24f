"""A GET for every route that Django's resolver knows."""

import re
from collections.abc import Iterator, Sequence

from benchmarks.calls import Call, Visitor, answer
from benchmarks.site.scene import Scene
from riot_sync.models import Participation
from rosters.models import SiteSettings, User
from squads.lineups.oracle.findings import citations_of
from squads.nights.evening import stamp_of
from squads.signup.services.plans import plan_of
from tests.guards.calls import ROUTES

PARAMETER = re.compile(r"([^/]+)/<\w+:\w+>")
LOGGED_OUT = ("home", "login", "sign-up", "reset-password", "join", "public-sheet", "public-rounds", "plan-link")
ONLY_ON_AN_EMPTY_SITE = {"setup"}
OLD_ADDRESSES = {"rosters", "roster", "ratings", "rules", "picker", "new-draw", "new-rounds"}
ONLY_REDIRECT = OLD_ADDRESSES | {"discord-login", "discord-callback", "link-discord"}


def cited_from_riot(scene: Scene) -> int:
    """In-house citations take other queries, so both sites must show the same kind."""
    citations = citations_of(scene.teams) if scene.league.is_lol else []
    return next((number for number, each in enumerate(citations, 1) if each.snapshot), 1)


def ids_in(scene: Scene) -> dict[str, object]:
    """What follows each word in a path."""
    league = scene.league
    return {
        "leagues": league.slug,
        "players": scene.players[0].pk,
        "members": scene.owner.pk,
        "rosters": scene.roster.pk,
        "rules": scene.rule.pk,
        "lineups": scene.teams.sheet_id,
        "matches": getattr(Participation.objects.filter(account__links__league=league).first(), "match_id", 0),
        "revisions": 1,
        "citations": cited_from_riot(scene),
        "draws": scene.draw.sheet_id,
        "nights": scene.night.pk,
        "results": league.results.last().pk,
        "seasons": league.seasons.first().pk,
        "syncs": league.syncs.values_list("pk", flat=True).first() or 0,
        "teams": scene.teams.sheet.token,
        "shares": scene.share.token,
        "in": plan_of(scene.planned_night).token,
        "calendars": league.calendar_feed.token,
        "rounds": scene.rounds.pk,
        "groups": scene.rounds.token,
        "tables": scene.table_token or "none",
        "scoreboards": scene.scoreboard.pk,
        "join": scene.invitation.token,
    }


def particular_paths(scene: Scene) -> dict[str, str]:
    """Routes that need more than an id, and other states and queries of the busiest pages."""
    player, night = scene.players[0].pk, scene.night
    night.refresh_from_db()
    return {
        "reset-password": "/reset/used/up/",
        "night-repair": scene.path("night-repair", scene.short_handed_night.pk),
        "api:night-repair": scene.path("api:night-repair", scene.short_handed_night.pk),
        "night, planned": scene.path("night", scene.planned_night.pk),
        "night-change": scene.path("night-change", scene.planned_night.pk),
        "night, finished": scene.path("night", scene.finished_night.pk),
        "night-news, none": f"{scene.path('night-news', night.pk)}?seen={stamp_of(night)}",
        "standings, all time": scene.path("standings") + "?season=all",
        "results, of a player": f"{scene.path('results')}?player={player}",
        "results, last page": f"{scene.path('results')}?page=1000",
        "static file": "/static/base.css",
    }


def reads_in(scene: Scene) -> dict[str, Call]:
    ids = ids_in(scene)
    paths = {
        name: PARAMETER.sub(lambda found: f"{found[1]}/{ids.get(found[1], 0)}", pattern)
        for name, pattern in ROUTES.items()
        if name not in ONLY_ON_AN_EMPTY_SITE | ONLY_REDIRECT
    }
    paths |= particular_paths(scene)
    visitors = dict.fromkeys(LOGGED_OUT, Visitor()) | {"claim-player": scene.newcomer}
    return {name: visitors.get(name, scene.visitor).get(path) for name, path in paths.items()}


def every_read(scenes: Sequence[Scene]) -> Iterator[tuple[str, Scene, Call]]:
    """A route that takes GET must show something in one of the leagues, so that no new page goes unmeasured."""
    SiteSettings.objects.update_or_create(pk=1, defaults={"open_signup": True})
    User.objects.filter(pk__in=[scene.owner.user_id for scene in scenes]).update(is_superuser=True)
    reads = [reads_in(scene) for scene in scenes]
    for name in reads[0]:
        answered = [(scene, of[name], answer(of[name]).status) for scene, of in zip(scenes, reads, strict=True)]
        shown = {call.path: (scene, call) for scene, call, status in reversed(answered) if status < 300}
        if not shown and all(status != 405 for *_, status in answered):
            raise SystemExit(f"{__name__} has no address that shows {name}: {[status for *_, status in answered]}")
        for scene, call in shown.values():
            yield name if scene.league.is_lol else f"{name} (rated)", scene, call
