"""Importing a long list, and the players' pages in a large league: python -m benchmarks.players"""

import os
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.test import Client

from benchmarks.results import invented_results, milliseconds, report
from rosters.reading import MAX_PEOPLE, Person

PLAYERS, GAMES = 300, 5000


def invented_people(count: int, seed: int) -> list[Person]:
    random = Random(seed)
    return [Person(f"Player {number}", random.randint(800, 2400), (f"tag {seed}",)) for number in range(count)]


def measure() -> None:
    # Models can be imported only once Django is set up.
    from riot_sync import demo
    from rosters.models import League, Membership, User
    from rosters.services.rosters import import_people
    from squads.results.importing import import_results

    user, client = User.objects.create_user("admin"), Client(headers={"Host": "localhost"})
    client.force_login(user)

    def admin_of(slug: str, kind: str) -> Membership:
        return League.objects.create(name=slug, slug=slug, kind=kind).memberships.create(user=user, level="admin")

    def fetch(path: str) -> None:
        if (status := client.get(path).status_code) != 200:
            raise SystemExit(f"{path} answered {status}.")

    print(f"A list of {MAX_PEOPLE:,} rated people")
    school = admin_of("school", "rated")
    for name, seed in (("Import", 1), ("Import again, all changed", 2), ("Import again, none changed", 2)):
        people = invented_people(MAX_PEOPLE, seed)
        report(name, milliseconds(partial(import_people, school, people, "Everyone"), repeats=1), 1000)

    print(f"{PLAYERS} players, {GAMES:,} games")
    club, rift = admin_of("club", "rated"), admin_of("rift", "lol")
    roster = import_people(club, invented_people(PLAYERS, 1), "Everyone").roster
    demo.populate(rift.league)
    profile = f"players/{rift.league.players.first().pk}/"
    for member in (club, rift):
        import_results(member, invented_results(PLAYERS, GAMES))
    report("Baseline: the list of leagues", milliseconds(partial(fetch, "/leagues/")))
    for path in (
        *(f"/leagues/club/{page}" for page in ("", f"rosters/{roster.pk}/", "ratings/", "rules/", "players/")),
        *(f"/leagues/rift/{page}" for page in ("", "players/", profile, f"{profile}matches/")),
        *(f"/api/v1/leagues/rift/{call}" for call in ("players/", f"{profile}profile/", f"{profile}matches/")),
    ):
        report(path, milliseconds(partial(fetch, path)), 50)


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", EVENSIDES_DATA_DIR=folder)
        os.environ.update(DATABASE_URL="", REDIS_URL="", EVENSIDES_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        print("Processor time, on SQLite.")
        measure()


if __name__ == "__main__":
    main()
