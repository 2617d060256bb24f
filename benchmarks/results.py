"""How soon a change to a league with a long history shows on its pages."""

from functools import partial
from itertools import combinations
from random import Random
from statistics import median

from django.urls import reverse

from benchmarks.calls import Visitor, fetch
from benchmarks.figures import milliseconds, report_time
from benchmarks.nights import invented_host
from benchmarks.scratch import Options
from rosters.players.services.players import update_player
from squads.honours.services import vote
from squads.models import Vote
from squads.results.learning import learn
from squads.results.records import league_records
from squads.results.services import recording
from squads.results.services.importing import import_results
from tests.squads.honours.scenes import add_scoreboard, ordinary

typical = partial(milliseconds, repeats=5)


def invented_results(random: Random, players: int, games: int) -> str:
    rows = ["game,team,player,won,rank"]
    for game in range(games):
        blue_won = random.random() < 0.5
        for seat, player in enumerate(random.sample(range(players), 10)):
            team, won = ("blue", blue_won) if seat < 5 else ("red", not blue_won)
            rows.append(f"{game},{team},Player {player},{won:d},{('Silver', 'Gold', 'Emerald')[player % 3]} II")
    return "\n".join(rows)


def measure(random: Random, players: int, games: int) -> None:
    member = invented_host()
    league, visitor = member.league, Visitor.logged_in(member.user)
    standings = partial(fetch, visitor.get(reverse("standings", args=[league.slug])))

    print(f"Processor time, with {players} players and {games:,} games")
    report_time("  Import", milliseconds(partial(import_results, member, invented_results(random, players, games))))
    report_time("  Baseline: the standings from nothing, as after a restart", milliseconds(standings))
    first = league.results.with_players().first()
    teams = [side.players for side in first.sides]
    someone = teams[0][0]
    their_record = partial(fetch, visitor.get(reverse("api:player-record", args=[league.slug, someone.pk])))

    def correct_first() -> None:
        before = their_record().json()
        first.winner = 1 - first.winner
        recording.correct(member, first, winner=first.winner)
        standings()
        if their_record().json()["strength"] == before["strength"]:
            raise SystemExit("The correction did not show.")

    report_time("  Correct the first game, then the standings and a player's record", typical(correct_first), 1000)
    record = partial(recording.record_game, member, teams, 0)
    report_time("  Record a game", typical(record), 50)
    for name, change in {
        "Record a game": record,
        "Change a rank, as a sync does": lambda: update_player(someone, entered_rank=random.randrange(2800)),
        "Any other change": league.touch,
    }.items():
        report_time(f"  {name}, then the standings", typical(lambda change=change: (change(), standings())))

    records = league_records(league)
    pairs = list(combinations([player.pk for team in teams for player in team], 2))
    asks = [partial(ask, *pair) for pair in pairs for ask in (records.together, records.against)]
    report_time("  Both records of a lobby's 45 pairs, with ids", typical(lambda: [ask().ids for ask in asks]), 2)


def measure_honours(random: Random, players: int, games: int) -> None:
    member = invented_host()
    league, visitor = member.league, Visitor.logged_in(member.user)
    import_results(member, invented_results(random, players, games))
    results = list(league.results.with_players())
    for result in results:
        add_scoreboard(result, ordinary(seat0={"kills": random.randrange(30), "champion": f"{random.randrange(160)}"}))
        Vote.objects.bulk_create(
            Vote(result=result, voter=seat.player, player=random.choice(result.seats[3:6]).player)
            for seat in result.seats[:3]
        )
    teams = [side.players for side in results[-1].sides]
    update_player(teams[0][0], user=member.user)
    changes = {
        "no change": lambda: None,
        "a vote": lambda: vote(member, results[-1], random.choice(teams[1])),
        "a game": lambda: add_scoreboard(recording.record_game(member, teams, 0), ordinary()),
        "any other change": league.touch,
    }
    print(f"Processor time, with {players} players and {games:,} games, each with a scoreboard and three votes")
    paths = {"The honours": reverse("honours", args=[league.slug]), "A player": teams[0][0].get_absolute_url()}
    for page, path in paths.items():
        read = partial(fetch, visitor.get(path))
        report_time(f"  Baseline: {page.lower()}, the first time", milliseconds(read))
        for name, change in changes.items():
            report_time(f"  {page}, after {name}", median((change(), milliseconds(read))[1] for _ in range(5)), 50)


def measure_largest(random: Random) -> None:
    member, text = invented_host(), invented_results(random, players=2000, games=20_000)
    print("Processor time, with 2,000 players and 20,000 games")
    report_time(
        "  Baseline: a preview of the import", milliseconds(partial(import_results, member, text, preview=True))
    )
    report_time("  The import, whose extra time is under the lock", milliseconds(partial(import_results, member, text)))
    report_time("  Learning it all, outside the lock", milliseconds(partial(learn, member.league)))


def main(options: Options) -> None:
    random = Random(options.seed)
    measure(random, players=200, games=2000)
    measure(random, players=300, games=5000)
    measure_honours(random, players=60, games=5000)
    measure_largest(random)
