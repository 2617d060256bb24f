"""A scoreboard as a page shows it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from riot_sync.champions import Champion, champion_list
from rosters.files.figures import NUMBERS
from rosters.models import Role
from squads.models import Scoreboard, ScoreLine
from squads.results.services.recording import side_names

ROLE_ORDER = [*Role.values, ""]


class ShownLine(NamedTuple):
    line: ScoreLine
    champion: Champion

    @property
    def name(self) -> str:
        return self.line.player.name if self.line.player else self.line.riot_id or "A stranger"


class ShownTeam(NamedTuple):
    name: str
    won: bool
    rows: list[ShownLine]


@dataclass
class Table:
    scoreboard: Scoreboard

    @cached_property
    def rows(self) -> list[ShownLine]:
        champions = champion_list()
        lines = sorted(self.scoreboard.lines.select_related("player"), key=lambda line: ROLE_ORDER.index(line.role))
        return [ShownLine(line, champions.find(line.champion)) for line in lines]

    @cached_property
    def teams(self) -> list[ShownTeam]:
        scoreboard = self.scoreboard
        game = scoreboard.result or scoreboard.contradicts
        winner = (scoreboard.result or scoreboard).winner
        return [
            ShownTeam(name, side == winner, [row for row in self.rows if row.line.side == side])
            for side, name in enumerate(game.names if game else side_names(scoreboard.league))
        ]

    @cached_property
    def columns(self) -> set[str]:
        """A results file may have only some."""
        return {name for name in NUMBERS for row in self.rows if getattr(row.line, name) is not None}

    @property
    def unknown(self) -> list[ShownLine]:
        return [row for team in self.teams for row in team.rows if row.line.is_unknown]

    @property
    def length(self) -> str:
        minutes, seconds = divmod(int(60 * (self.scoreboard.minutes or 0) + 0.001), 60)
        return f"{minutes}:{seconds:02}" if minutes else ""
