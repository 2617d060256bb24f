from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from rosters.models import League, Membership
from squads.scoreboards import wording
from squads.scoreboards.services.adding import add_games, read_games


class Command(BaseCommand):
    help = "Add games to a league from replays (.rofl) or from Riot's JSON (.json, .jsonl, or either gzipped)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="its slug, as in the address of its pages")
        parser.add_argument("files", nargs="+", type=Path)
        parser.add_argument("--add-players", action="store_true", help="add unknown Riot IDs as players")
        parser.add_argument(
            "--played-at",
            type=datetime.fromisoformat,
            metavar="TIME",
            help="for games that carry no date, such as 2026-03-14T20:00; by default, now",
        )

    def handle(self, *args: Any, league: str, files: list[Path], played_at: datetime | None, **options: Any) -> str:
        found = League.objects.filter(slug=league, kind=League.Kind.LOL).first()
        if found is None:
            raise CommandError(f"There is no League of Legends league with the slug {league}.")
        if played_at and timezone.is_naive(played_at):
            played_at = timezone.make_aware(played_at)
        host = Membership(league=found, level=Membership.Level.ADMIN)
        try:
            receipts = add_games(
                host, read_games(opened(files)), played_at=played_at, add_players=options["add_players"]
            )
        except OSError as error:
            raise CommandError(f"Cannot read {error.filename or 'a file'}: {error.strerror or error}.") from error
        except ValidationError as refusal:
            raise CommandError(" ".join(refusal.messages)) from refusal
        for sentence in wording.refusals(receipts):
            self.stderr.write(sentence)
        if not any(receipt.scoreboard for receipt in receipts):
            raise CommandError("No game was added.")
        return wording.summary(receipts)


def opened(paths: list[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        with path.open("rb") as file:
            yield path.name, file
