import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rosters.common.wording import amount
from rosters.files import MAX_PEOPLE_BYTES, Corrections, Meaning, PeopleList, ReadError, read_people
from rosters.files.attributes import attribute_name
from squads.draws.mixing import require_attributes
from squads.draws.options import CAPTAINS, MEASURES, MODES, NAMES, Options
from squads.draws.splits import draw_split, entrants
from squads.draws.summaries import Summary, as_text, summarise, with_reading
from squads.engine.draws import DrawError, Entrant
from squads.rounds import summaries as rounds
from squads.rounds.plans import plan_list
from squads.rounds.summaries import PlanSummary


class Command(BaseCommand):
    help = "Draw teams, once or for many rounds, from a list of people. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="text, CSV or .xlsx with a name and perhaps a rating a line; - for stdin")
        count = parser.add_mutually_exclusive_group(required=True)
        count.add_argument("--teams", type=int, metavar="N", help="the number of teams")
        count.add_argument("--size", type=int, metavar="N", help="people per team")
        parser.add_argument("--rounds", type=int, metavar="N", help="plan so many rounds, with new team-mates in each")
        parser.add_argument("--substitutes", action="store_true", help="make full teams; the rest sit out")
        for name, choices in {"mode": MODES, "measure": MEASURES, "captains": CAPTAINS, "names": NAMES}.items():
            parser.add_argument(f"--{name}", choices=choices, help=f"default: {next(iter(choices))}")
        for name, aim in {
            "mix": "mix the teams evenly",
            "not-alone": "leave nobody the only one of their kind",
        }.items():
            parser.add_argument(
                f"--{name}", action="append", default=[], type=attribute_name, metavar="COLUMN", help=f"{aim} by this"
            )
        parser.add_argument("--spread-positions", action="store_true", help="spread keepers and other positions")
        parser.add_argument("--seed", type=int, help="the same list and seed give the same teams")
        parser.add_argument("--encoding", help="the code page of a file that is not Unicode (default: windows-1252)")
        parser.add_argument("--number-repeats", action="store_true", help="keep a repeated name, numbered")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=MEANING",
            help=f"say what a column holds, by its heading or number: {', '.join(Meaning)}",
        )
        for name, action in {"put-in": "read a line as a person", "leave-out": "leave a line out"}.items():
            parser.add_argument(f"--{name}", action="append", default=[], type=int, metavar="LINE", help=action)
        parser.add_argument("--json", action="store_true", help="print the JSON of POST draws/ or POST rounds/")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = Options(
            **{name: options[name] for name in Options.__dataclass_fields__ if options.get(name) is not None}
        )
        try:
            with sys.stdin.buffer if options["file"] == "-" else Path(options["file"]).open("rb") as stream:
                content = stream.read(MAX_PEOPLE_BYTES + 1)
            found = self.read(content, options)
            people, reserves = entrants(found)
            require_attributes((person.tags for person in people), [*chosen.mix, *chosen.not_alone])
            summary, report = self.drawn(people, chosen, reserves, options["rounds"])
        except (OSError, ReadError, DrawError) as error:
            raise CommandError(error) from error
        for note in found.notes:
            self.stderr.write(str(note), style_func=str)
        self.stdout.write(json.dumps(with_reading(summary, found)) if options["json"] else report)

    def drawn(
        self, people: list[Entrant], chosen: Options, reserves: list[int], count: int | None
    ) -> tuple[Summary | PlanSummary, str]:
        if count is None:
            teams = summarise(draw_split(people, chosen, reserves=reserves))
            return teams, self.report(teams)
        plan = rounds.summarise_list(plan_list(people, chosen, count, reserves=reserves))
        return plan, self.report_rounds(plan)

    @staticmethod
    def read(content: bytes, options: dict[str, Any]) -> PeopleList:
        if any("=" not in column for column in options["column"]):
            raise CommandError("Name a column like --column Score=rating or --column 2=name.")
        corrections = Corrections(
            columns=dict(column.rsplit("=", 1) for column in options["column"]),
            lines=dict.fromkeys(options["put_in"], True) | dict.fromkeys(options["leave_out"], False),
        )
        return read_people(
            content,
            encoding=options["encoding"],
            number_repeats=options["number_repeats"],
            corrections=corrections,
            ratings_matter=options["mode"] != "random",
        )

    @staticmethod
    def report(summary: Summary) -> str:
        gap = [] if summary["highest"] is None else [f"Gap {amount(summary['gap'])}."]
        broken = [rule["text"] for rule in summary["broken_rules"]]
        remarks = [*gap, summary["verdict"], *broken, *summary["notes"], f"Seed {summary['seed']}."]
        return f"{as_text(summary, ratings=True)}\n\n{' '.join(remarks)}"

    @staticmethod
    def report_rounds(summary: PlanSummary) -> str:
        broken = [
            f"Round {number}: {rule['text']}"
            for number, one in enumerate(summary["rounds"], 1)
            for rule in one["broken_rules"]
        ]
        remarks = [summary["verdict"], *broken, *summary["notes"], f"Seed {summary['seed']}."]
        return f"{rounds.as_text(summary, ratings=True)}\n\n{' '.join(remarks)}"
