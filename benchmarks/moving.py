"""A league of 300 players and 5,000 results, exported and imported."""

import time
from collections.abc import Callable
from datetime import timedelta
from io import BytesIO
from random import Random
from zipfile import ZipFile

from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.figures import milliseconds, report, report_time
from benchmarks.scratch import Options
from rosters.leagues.services.leagues import create_league
from rosters.models import League, Player, User
from squads.lifecycle.demo import make_league
from squads.lifecycle.moving.archive import MAX_BYTES, MEGABYTE
from squads.lifecycle.moving.exporting import download_league
from squads.lifecycle.moving.importing import import_league
from squads.models import Appearance, Result, Revision, Scoreboard, ScoreLine, Seat, TeamSheet
from squads.results.bulk import insert, store_games

PLAYERS, RESULTS, GOAL = 300, 5000, 5000


def league_of_results(user: User, kind: str, random: Random) -> League:
    league = create_league(user, "Invented", kind=kind)
    players = Player.objects.bulk_create(Player(league=league, name=f"Player {number}") for number in range(PLAYERS))
    games = []
    for number in range(RESULTS):
        ten = [player.pk for player in random.sample(players, 10)]
        played_at = timezone.now() - timedelta(hours=RESULTS - number)
        result = Result(league=league, name_a="Blue", name_b="Red", winner=random.randrange(2), played_at=played_at)
        games.append((result, [ten[:5], ten[5:]]))
    store_games(league.memberships.get(), games)
    return league


def add_lineups(league: League, demo: League, random: Random) -> None:
    """Each result gets a scoreboard, and one of the demo's line-ups with its report."""
    models = list(
        Revision.objects.filter(sheet__league=demo).values(
            "reason", "team_names", "odds", "inputs", "outcome", "report"
        )
    )
    results = list(league.results.all())
    for model in models:
        model["outcome"] |= {"earlier_sheet": None, "changes": []}
        for citation in (each for finding in model["report"] for each in finding.get("citations", ())):
            citation[9:] = [[random.choice(results).pk for _ in ids] for ids in citation[9:]]
    sheets = TeamSheet.objects.bulk_create(TeamSheet(league=league, kind="lineup") for _ in results)
    revisions = Revision.objects.bulk_create(Revision(sheet=each, number=1, **random.choice(models)) for each in sheets)
    boards = Scoreboard.objects.bulk_create(
        Scoreboard(league=league, result=each, winner=each.winner) for each in results
    )
    appearances = iter(Appearance.objects.filter(result__league=league).values_list("player", "side"))
    seats, lines = [], []
    for result, revision, board in zip(results, revisions, boards, strict=True):
        Result.objects.filter(pk=result.pk).update(revision=revision)
        for number, role in enumerate(["TOP", "JUNGLE", "MID", "BOT", "SUPPORT"] * 2):
            player, side = next(appearances)
            seats.append((revision.pk, number, player, side, role, random.uniform(20, 80)))
            lines.append((board.pk, player, side, role, "", "", "Ahri", random.randrange(20), random.randrange(20_000)))
    insert(Seat, ["revision_id", "number", "player_id", "team", "role", "score"], seats)
    named = ["scoreboard_id", "player_id", "side", "role", "riot_id", "account_key", "champion", "kills", "gold"]
    insert(ScoreLine, named, lines)
    league.touch()


def move(title: str, user: User, league: League) -> None:
    print(title)
    made, starts = [], []
    exporting = milliseconds(lambda: made.append(download_league(league).getvalue()))
    [content] = made
    with ZipFile(BytesIO(content)) as archive:
        unzipping = milliseconds(archive.testzip)
        unpacked = sum(member.file_size for member in archive.infolist())
    size = f"{len(content) / MEGABYTE:.1f} MB, {unpacked / MEGABYTE:.1f} MB unpacked"
    report("  The file", size, f"{MAX_BYTES // MEGABYTE} MB", len(content) <= MAX_BYTES)
    report_time("  Export", exporting, GOAL)

    def note_start(execute: Callable[..., object], sql: str, *args: object) -> object:
        if sql.startswith('INSERT INTO "rosters_league"'):
            starts.append(time.process_time())
        return execute(sql, *args)

    with connection.execute_wrapper(note_start):
        importing = milliseconds(lambda: made.append(import_league(user, ContentFile(content, "league.zip"))))
    locked = 1000 * (time.process_time() - starts[0])
    report_time("  Import", importing, GOAL, baseline=f"{unzipping:,.1f} ms to unzip it")
    report_time("    Of that, under the write lock", locked)
    if made[-1].results.count() != RESULTS:
        raise SystemExit("Not every result arrived.")


def main(options: Options) -> None:
    random, user = Random(options.seed), User.objects.create_superuser("mover")
    with transaction.atomic():
        league = league_of_results(user, League.Kind.LOL, random)
    move("Processor time, with results alone", user, league)
    with transaction.atomic():
        add_lineups(league, make_league(user), random)
    move("With a line-up, a report and a scoreboard for every result", user, league)
