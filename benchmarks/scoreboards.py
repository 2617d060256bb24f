"""How soon replays and a group's whole history become scoreboards."""

from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from django.core.files.base import ContentFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks.calls import Visitor
from benchmarks.figures import milliseconds, report_time
from benchmarks.nights import invented_host
from benchmarks.scratch import Options
from rosters.models import Membership
from squads.scoreboards.formats import read_files
from tests.shared_data import SHARED
from tests.squads.scoreboards.files import Game

GAMES, GOAL = 212, 5000
REAL_GAMES = SHARED / "data/custom-games/friend-group.jsonl.gz"


def invented_history(random: Random) -> bytes:
    names = [f"Player {number}" for number in range(30)]
    return b"\n".join(Game(random.sample(names, 10), seed % 2, seed).history() for seed in range(GAMES))


def post(member: Membership, content: bytes) -> float:
    client = Client(headers={"Host": "localhost", **Visitor.logged_in(member.user).api_headers})
    body = {"file": ContentFile(content, "games"), "add_players": "true"}
    return milliseconds(partial(client.post, reverse("api:scoreboards", args=[member.league.slug]), body))


def command(member: Membership, content: bytes) -> float:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "games")).write_bytes(content)
        return milliseconds(
            partial(call_command, "add_scoreboards", member.league.slug, path, add_players=True, stdout=StringIO())
        )


def main(options: Options) -> None:
    is_real = REAL_GAMES.exists()
    content = REAL_GAMES.read_bytes() if is_real else invented_history(Random(options.seed))
    print(f"Processor time, with {'a friend group’s' if is_real else 'invented'} {GAMES} games")
    report_time("  Baseline: reading the file alone", milliseconds(lambda: read_files([("games", BytesIO(content))])))
    for name, send in {"By REST": post, "By the command, after its start": command}.items():
        member = invented_host()
        report_time(f"  {name}", send(member, content), GOAL)
        report_time("    The same file again", send(member, content))
        names = [f"Player {number}" for number in range(1, 11)]
        report_time(
            "    One more game, as a replay of 15 MB", send(member, Game(names, seed=-GAMES).replay(bytes(15 * 2**20)))
        )
        if member.league.results.filter(scoreboard__isnull=False).count() != GAMES + 1:
            raise SystemExit("Not every game was recorded.")
