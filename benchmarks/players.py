"""Importing a list of the greatest length, and the pages of a draw of everyone on it."""

from functools import partial
from random import Random

from django.urls import reverse

from benchmarks.calls import Visitor, fetch
from benchmarks.figures import milliseconds, report_time
from benchmarks.nights import invented_host
from benchmarks.scratch import Options
from rosters.files import MAX_PEOPLE, Person
from rosters.groups.imports.plan import ImportPlan
from rosters.models import Membership
from squads.draws import options as draws
from squads.draws.services.saved import make_draw

IMPORT_GOAL_MS = 1000


def invented_people(seed: int) -> list[Person]:
    random = Random(seed)
    return [Person(f"Player {number}", random.randint(800, 2400), (f"tag {seed}",)) for number in range(MAX_PEOPLE)]


def import_people(host: Membership, people: list[Person], roster: str) -> None:
    plan = ImportPlan(host, people, roster)
    plan.carry_out(plan.version)


def main(options: Options) -> None:
    print(f"Processor time, with {MAX_PEOPLE:,} rated people")
    host = invented_host(kind="rated")
    league, visitor = host.league, Visitor.logged_in(host.user)
    for name, step in (("Import", 0), ("Import again, all changed", 1), ("Import again, none changed", 1)):
        work = partial(import_people, host, invented_people(options.seed + step), "Everyone")
        report_time(name, milliseconds(work), IMPORT_GOAL_MS)

    everyone = partial(make_draw, host, list(league.players.all()), draws.Options(size=5, seed=options.seed))
    report_time("Draw and save teams of five", milliseconds(everyone))
    for name, path in {
        "Baseline: the list of leagues": reverse("leagues"),
        "The league's page": league.get_absolute_url(),
        "The sheet of players": reverse("manage-players", args=[league.slug]),
        "The form for a draw": reverse("new-night", args=[league.slug]),
        "The draw's page": league.sheets.get().get_absolute_url(),
    }.items():
        report_time(name, milliseconds(partial(fetch, visitor.get(path)), repeats=3))
