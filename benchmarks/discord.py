"""How soon Discord's interactions are answered, on the demo and on the large site."""

import json
import re
import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle

from django.test import override_settings
from django.utils import timezone

from benchmarks.calls import Call, fetch
from benchmarks.figures import milliseconds, percentile, report_time
from benchmarks.scratch import Options
from benchmarks.site.building import demo_site, large_site
from rosters.models import League, User
from squads.discord.app.dispatch import BUSY, FAULT, GONE
from squads.discord.app.interactions import custom_id
from squads.discord.app.nights.buttons import Tap
from squads.models import DiscordChannel, DiscordIdentity
from squads.signup.services.plans import plan_night
from tests.squads.discord.stand_in import ENDPOINT, GUILD, SETTINGS, new_id, signed

GOAL, REPEATS, TAPPERS = 100, 40, 13
TEN = ", ".join(f"Player {letter} {rating}" for rating, letter in enumerate("ABCDEFGHIJ", 1))
ANSWERED_AT_ONCE = {1, 4, 7, 9}


def interactions(league: League) -> Iterator[tuple[str, list[dict]]]:
    """Each kind, with the forms that it takes in turn."""
    yield "/teams", [{"type": 2, "data": {"name": "teams", "options": [{"name": "names", "value": TEN}]}}]
    for name in ("stats", "standings"):
        yield f"/{name}", [{"type": 2, "data": {"name": name}}]
    night = plan_night(league.memberships.get(level="owner"), timezone.now() + timedelta(days=2), capacity=10)
    yield "In and Out", [tap(Tap.ANSWER, night.pk, word, night.time_stamp) for word in ("in", "in", "out")]
    if not night.answers.exists():
        raise SystemExit("No answer was taken.")


def tap(name: str, *arguments: object) -> dict:
    return {"type": 3, "message": {"id": "1"}, "data": {"custom_id": custom_id(name, *arguments)}}


def connect(league: League) -> list[str]:
    """The Discord ids of some of its players."""
    DiscordChannel.objects.create(league=league, guild_id=GUILD, channel_id=league.pk)
    ids = []
    for player in league.players.all()[:TAPPERS]:
        if player.user is None:
            player.user = User.objects.create_user(f"{league.slug}-{player.pk}")
            player.save()
            league.memberships.create(user=player.user)
        ids.append(DiscordIdentity.objects.get_or_create({"discord_id": new_id()}, user=player.user)[0].discord_id)
    return ids


def time_of(league: League, discord_id: str, interaction: dict) -> float:
    where = {"guild_id": GUILD, "channel_id": str(league.pk), "member": {"user": {"id": discord_id}}}
    body = json.dumps({"id": new_id(), "token": "invented", **where, **interaction})
    call = Call("POST", ENDPOINT, {"Content-Type": "application/json", **signed(body.encode())}, body)
    answers = []
    elapsed = milliseconds(lambda: answers.append(fetch(call).json()), clock=time.perf_counter)
    answer = answers[0]
    if answer["type"] not in ANSWERED_AT_ONCE or answer.get("data", {}).get("content") in {BUSY, FAULT, GONE}:
        raise SystemExit(f"{interaction} was answered with {answer}")
    return elapsed


def p95_of(league: League, people: list[str], forms: list[dict]) -> float:
    """After one that is not counted, which reads the league's results into memory."""
    callers, sent = cycle(people), cycle(forms)
    _, *times = (time_of(league, next(callers), next(sent)) for _ in range(REPEATS + 1))
    return percentile(times, 95)


@override_settings(**SETTINGS)
def main(options: Options) -> None:
    print("p95 by the clock, from the WSGI call to the answer")
    for title, build in {"demo": demo_site, "large": large_site}.items():
        if not re.search(options.only, title):
            continue
        for league in build(options):
            people = connect(league)
            ping = f"{p95_of(league, people, [{'type': 1}]):.1f} ms for a ping"
            for name, forms in interactions(league):
                figure = p95_of(league, people, forms)
                report_time(f"  {title} site, {league.kind}: {name}", figure, GOAL, baseline=ping)
