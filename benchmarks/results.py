"""How soon a changed result shows on the pages: python -m benchmarks.results"""

import os
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.test import Client

SEED = 1
REPEATS = 5
PAGES = ("standings/", "standings/odds/", "results/", "results/log/", "results/new/")


def invented_results(players: int, games: int) -> str:
    random = Random(SEED)
    rows = ["game,team,player,won,rank"]
    for game in range(games):
        blue_won = random.random() < 0.5
        for seat, player in enumerate(random.sample(range(players), 10)):
            team, won = ("blue", blue_won) if seat < 5 else ("red", not blue_won)
            rows.append(f"{game},{team},Player {player},{won:d},{('Silver', 'Gold', 'Emerald')[player % 3]} II")
    return "\n".join(rows)


def milliseconds(call: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        call()
        times.append(1000 * (time.process_time() - start))
    return median(times)


def report(name: str, figure: float, goal: float | None = None) -> None:
    verdict = "" if goal is None else f"; goal {goal} ms: {'met' if figure <= goal else 'MISSED'}"
    print(f"  {name}: {figure:.1f} ms{verdict}")


def measure(players: int, games: int) -> None:
    # Models can be imported only once Django is set up.
    from rosters.models import League, User
    from squads.results import recording
    from squads.results.importing import import_results
    from squads.results.records import league_records

    league = League.objects.create(name="Invented", slug=f"invented-{games}")
    member = league.memberships.create(user=User.objects.create_user(league.slug), level="admin")
    client = Client(headers={"Host": "localhost"})
    client.force_login(member.user)

    def page(path: str = "standings/") -> str:
        reply = client.get(f"/leagues/{league.slug}/{path}")
        if reply.status_code != 200:
            raise SystemExit(f"{path} answered {reply.status_code}.")
        return reply.text

    print(f"{players} players, {games:,} games")
    report("Import", milliseconds(partial(import_results, member, invented_results(players, games)), repeats=1))
    report("Baseline: the standings from nothing, as after a restart", milliseconds(page, repeats=1))
    first = league.results.with_players().first()
    teams = [side.players for side in first.sides]
    record_url = f"/api/v1/leagues/{league.slug}/players/{teams[0][0].pk}/record/"

    def correct_first() -> None:
        before = client.get(record_url).json()
        first.winner = 1 - first.winner
        recording.correct(member, first, winner=first.winner)
        page()
        if client.get(record_url).json()["strength"] == before["strength"]:
            raise SystemExit("The correction did not show.")

    report("Correct the first game, then the standings and a player's record", milliseconds(correct_first), 1000)
    record = partial(recording.record_game, member, teams, 0)
    report("Record a game", milliseconds(record), 50)
    report("Record a game, then the standings", milliseconds(lambda: (record(), page())))
    report("Any other change to the league, then the standings", milliseconds(lambda: (league.touch(), page())))
    for path in PAGES:
        report(f"The page {path}", milliseconds(partial(page, path)), 50)
    report("A player's record", milliseconds(partial(client.get, record_url)), 50)

    records = league_records(league)
    pairs = list(combinations([player.pk for team in teams for player in team], 2))
    asks = [partial(ask, *pair) for pair in pairs for ask in (records.together, records.against)]
    report("Both records of a lobby's 45 pairs, with ids", milliseconds(lambda: [ask().ids for ask in asks]), 2)


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", EVENSIDES_DATA_DIR=folder)
        os.environ.update(DATABASE_URL="", REDIS_URL="", EVENSIDES_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        print("Processor time, on SQLite.")
        measure(players=200, games=2000)
        measure(players=300, games=5000)


if __name__ == "__main__":
    main()
