"""Every route and method that writes, with the guard tests' callers and inputs. Each call is undone."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from django.conf import settings
from django.db import transaction
from django.test import Client, override_settings

from benchmarks.scratch import Options
from benchmarks.site.timing import Timing
from rosters.accounts.services.setup import setup_path
from rosters.accounts.services.users import update_site
from rosters.models import League, Player, User
from tests.guards import world
from tests.guards.calls import ROUTES, call, caller_for, has_worked, path_of, send
from tests.guards.inputs import inputs
from tests.guards.table import WHO, Who, exists_in

REPEATS, ENOUGH_MS = 3, 500
CALLS_THAT_FILL_MEMORY = ("api:player-record", "api:calibration", "new-night", "league")


class Stage(world.Site):
    """The guard tests' site, set in the leagues that are measured."""

    def __init__(self, leagues: Sequence[League]) -> None:
        self.leagues = leagues
        super().__init__()

    def scenes(self) -> Iterator[world.Scene]:
        for league in self.leagues:
            league.is_demo = False
            league.save(update_fields=["is_demo"])
            league.rules.all().delete()
            scene = self.scene(self.admit_cast(league), free_regulars(league))
            league.rosters.get(pk=scene.ids.roster).players.set(league.players.all())
            yield scene


def free_regulars(league: League) -> list[Player]:
    """Those with the most games, and the two that a scene expects never to have played. None has a login."""
    players = list(league.players.all()[: len(world.RATINGS) - 2])
    for player in players:
        player.user = None
    Player.objects.bulk_update(players, ["user"])
    players += [league.players.create(name=name) for name in ("Spare", "Claimed")]
    league.touch()
    return players


def require_all_known() -> None:
    if unknown := ROUTES.keys() - {name for name, _ in WHO}:
        raise SystemExit(f"tests/guards/table.py does not list these routes: {', '.join(sorted(unknown))}")


def measure(leagues: Sequence[League], options: Options) -> dict[str, Timing]:
    timings = {}
    with world.unhindered(), override_settings(ALLOWED_HOSTS=[*settings.ALLOWED_HOSTS, "testserver"]):
        stage = Stage(leagues)
        update_site(open_signup=True)
        for scene in (stage.lol, stage.rated):
            fill_memory(scene)
            for title, name, method in writes_in(scene.league):
                if re.search(options.only, title):
                    timings[title] = timing_of(scene, name, method)
    return timings


def writes_in(league: League) -> Iterator[tuple[str, str, str]]:
    """A route outside any league is called only once."""
    for name, method in WHO:
        if WHO[name, method] == Who.DISCORD:  # benchmarks/discord.py signs these
            continue
        if method != "GET" and exists_in(league, name) and (league.is_lol or "<slug:slug>" in ROUTES[name]):
            yield f"{method} {name}{'' if league.is_lol else ' (rated)'}", name, method


def timing_of(scene: world.Scene, name: str, method: str) -> Timing:
    timing, caller = Timing(), caller_for(name, method)
    while len(timing.times) < REPEATS and sum(timing.times) < ENOUGH_MS:
        with transaction.atomic():
            path, data = prepared_path(scene, caller, name), inputs(scene, name, method)
            reply = timing.add(partial(send, scene, caller, method, path, data, follow=True))
            transaction.set_rollback(True)
        if not has_worked(reply, name, method) or b'class="notice error' in reply.body:
            raise SystemExit(f"{method} {path} was refused ({reply.status_code}): {reply.body[:5000].decode()}")
        if any(f'"{League._meta.db_table}"' in sql for sql in reply.writes):
            fill_memory(scene)
    return timing


def prepared_path(scene: world.Scene, caller: world.Caller, name: str) -> str:
    """The guard tests stop at the door of these two."""
    if name == "setup":
        User.objects.filter(is_superuser=True).update(is_superuser=False)
        return setup_path()
    if name == "reset-password":
        return Client(headers=scene.headers[caller]).get(path_of(scene, name)).url
    return path_of(scene, name)


def fill_memory(scene: world.Scene) -> None:
    """Undoing a change outdates what was derived from the league, and the next call should not pay for that."""
    for name in CALLS_THAT_FILL_MEMORY:
        call(scene, world.OWNER, name, "GET")
