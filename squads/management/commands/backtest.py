import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rosters.files import MAX_RESULTS_BYTES, ReadError, read_results
from squads.engine.calibration import COIN_LOG_LOSS
from squads.results.backtest import backtest


class Command(BaseCommand):
    help = "Predict a file of results game by game, and say how good the odds were. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a results file, with ranks and scoreboards if you have them; - for stdin")
        parser.add_argument("--encoding", help="the code page of a file that is not Unicode (default: windows-1252)")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with sys.stdin.buffer if options["file"] == "-" else Path(options["file"]).open("rb") as stream:
                content = stream.read(MAX_RESULTS_BYTES + 1)
            outcome = backtest(read_results(content, encoding=options["encoding"]))
        except (OSError, ReadError) as error:
            raise CommandError(error) from error
        if options["json"]:
            self.stdout.write(json.dumps(asdict(outcome)))
            return
        self.stdout.write(f"Games     {outcome.games:,}")
        self.stdout.write(f"Log-loss  {outcome.log_loss:.4f} (lower is better; a coin scores {COIN_LOG_LOSS:.4f})")
        if outcome.accuracy is not None:
            self.stdout.write(f"Accuracy  {outcome.accuracy:.1%}")
