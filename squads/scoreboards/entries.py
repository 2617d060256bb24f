"""A scoreboard in memory with its lines, while it is being given its players and its game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from rosters.files.figures import Figures
from squads.models import Scoreboard, ScoreLine
from squads.results.bulk import BATCH_SIZE


@dataclass(eq=False)
class Entry:
    scoreboard: Scoreboard
    lines: list[ScoreLine]
    are_roles_guessed: bool = False

    @property
    def teams(self) -> list[list[int]]:
        return [[line.player_id for line in self.lines if line.side == side and line.player_id] for side in (0, 1)]

    @property
    def time(self) -> datetime:
        return self.scoreboard.played_at or self.scoreboard.created_at or timezone.now()

    @property
    def is_mostly_known(self) -> bool:
        return 2 * sum(map(len, self.teams)) > len(self.lines)

    @property
    def can_count(self) -> bool:
        """A game of mostly unknown seats waits for their names, which may show which game it is."""
        return all(self.teams) and (self.is_mostly_known or not any(line.is_unknown for line in self.lines))

    def with_unseen(self, expected: Sequence[Collection[int]], recognisable: Collection[int | None]) -> list[list[int]]:
        """The teams, with those who were expected and whom no seat could show, while unknown seats leave room."""
        teams = self.teams
        seated = {pk for team in teams for pk in team}
        for side, team in enumerate(teams):
            unseen = [pk for pk in expected[side] if pk not in seated and pk not in recognisable]
            if len(unseen) <= sum(line.is_unknown for line in self.lines if line.side == side):
                team += unseen
        return teams


def load_entries(scoreboards: QuerySet[Scoreboard]) -> list[Entry]:
    entries = {each.pk: Entry(each, []) for each in scoreboards.select_related("league").order_by("pk")}
    for line in ScoreLine.objects.filter(scoreboard__in=scoreboards):
        entries[line.scoreboard_id].lines.append(line)
    return list(entries.values())


def store_entries(entries: Sequence[Entry]) -> None:
    """New ones and changed ones alike. An insert that updates on a conflict is far quicker than `bulk_update`."""
    scoreboards = [entry.scoreboard for entry in entries]
    changing = ["result", "contradicts", "winner", "blue_side", "minutes"]
    Scoreboard.objects.bulk_create(
        scoreboards, BATCH_SIZE, update_conflicts=True, unique_fields=["pk"], update_fields=changing
    )
    for entry in entries:
        for line in entry.lines:
            line.scoreboard = entry.scoreboard
    lines = [line for entry in entries for line in entry.lines]
    changing = ["player", "side", "riot_id", "account_key", *Figures._fields]
    ScoreLine.objects.bulk_create(
        lines, BATCH_SIZE, update_conflicts=True, unique_fields=["pk"], update_fields=changing
    )
