"""Where an evening of three or more teams stands: who is on, who is next, and the table."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, assert_never

from rosters.models import Membership, Player
from squads.engine.nights import fixtures
from squads.engine.nights.fixtures import Match, Pair, TableRow
from squads.models import Night, Result, Revision
from squads.nights.evening import Evening
from squads.results.services.recording import sheet_results
from squads.results.strengths import draw_odds, sees_strengths


class NamedRow(NamedTuple):
    name: str
    row: TableRow


class KeptTeam(NamedTuple):
    name: str
    players: list[Player]


class NewBib(NamedTuple):
    player: Player
    team_name: str


class Matches:
    """For an evening that has kept teams. Without a `member`, the reader is outside the login."""

    def __init__(self, member: Membership | None, evening: Evening) -> None:
        self.member, self.order = member, Night.Fixtures(evening.night.fixtures)
        [self.revision] = evening.revisions
        self.names: list[str] = self.revision.team_names
        self.results = sheet_results(self.revision.sheet_id)
        self._played = as_matches(self.results)

    @property
    def teams(self) -> list[KeptTeam]:
        players = ([seat.player for seat in team] for team in self.revision.teams)
        return list(map(KeptTeam, self.names, players))

    @cached_property
    def on(self) -> Pair:
        match self.order:
            case Night.Fixtures.ROUND_ROBIN:
                return fixtures.round_robin(len(self.names), self._played)
            case Night.Fixtures.WINNER_STAYS:
                return fixtures.winner_stays(len(self.names), self._played)
            case _:
                assert_never(self.order)

    @cached_property
    def next(self) -> Sequence[int]:
        """The next match's teams, or the one team that will meet the winner."""
        match self.order:
            case Night.Fixtures.ROUND_ROBIN:
                return fixtures.round_robin(len(self.names), [*self._played, Match(self.on)])
            case Night.Fixtures.WINNER_STAYS:
                return fixtures.waiting(len(self.names), self._played, self.on)[:1]
            case _:
                assert_never(self.order)

    @property
    def names_on(self) -> list[str]:
        return [self.names[team] for team in self.on]

    @property
    def names_next(self) -> list[str]:
        return [self.names[team] for team in self.next]

    @cached_property
    def odds(self) -> float | None:
        """Of the first team that is on, for those who may see them."""
        if self.member is None or not sees_strengths(self.member):
            return None
        first, second = ([seat.player_id for seat in self.revision.teams[team]] for team in self.on)
        return draw_odds(self.member.league, first, second, on_pitch=self.revision.is_on_pitch)

    @cached_property
    def table(self) -> list[NamedRow]:
        return table_of(self.names, self.results)

    @cached_property
    def new_bibs(self) -> list[NewBib]:
        """Who has joined a team or changed teams since the last match, or since the teams were drawn."""
        if self.revision.reason != Revision.Reason.REPAIRED:
            return []
        revisions = self.revision.sheet.revisions
        unmended = revisions.exclude(reason=Revision.Reason.REPAIRED).values_list("pk", flat=True)
        since = max([*unmended, *(result.revision_id or 0 for result in self.results)])
        before = dict(revisions.filter(pk=since).values_list("seats__player", "seats__team"))
        return [
            NewBib(seat.player, self.names[index])
            for index, team in enumerate(self.revision.teams)
            for seat in team
            if before.get(seat.player_id) != index
        ]


def as_matches(results: Iterable[Result]) -> list[Match]:
    return [Match((each.team_a, each.team_b), each.winning_team, each.scores) for each in results]


def table_of(names: Sequence[str], results: Iterable[Result]) -> list[NamedRow]:
    return [NamedRow(names[row.team], row) for row in fixtures.table(len(names), as_matches(results))]
