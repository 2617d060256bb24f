from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rosters.models import Player
from squads.engine.lineups import MODELS
from squads.engine.lineups.lobby import MAX_CANDIDATES, PLAYERS, Seating
from squads.engine.nights.roles import role_debts, seat_costs
from squads.engine.nights.rotation import Turn
from squads.lineups.planning import Planner, Proposal, Wishes
from squads.lineups.publishing import publish_lineup
from squads.lineups.services import judge_like, seating_of, standing_wishes
from squads.models import Revision
from squads.nights.formats.base import Format, Place, PublishedTeams, RepairOption
from squads.results.strengths import learned_facts


class LineUps(Format):
    def lobby_seats(self) -> int:
        return PLAYERS

    def most_candidates(self, seats: int) -> int:
        return MAX_CANDIDATES

    def main_roles(self) -> Mapping[int, str]:
        facts = learned_facts(self.league)
        return {pk: facts[pk].main_role or "" for pk in self.evening.present}

    def publish_best(self, turn: Turn, resting: Sequence[Player]) -> PublishedTeams:
        proposal = self._planner(turn, Wishes()).best()
        return PublishedTeams(publish_lineup(self.member, proposal, resting=resting), proposal.solve_seconds)

    def publish_with_sides_swapped(self, revision: Revision, resting: Sequence[Player]) -> Revision:
        playing = [seat.player for team in reversed(revision.teams) for seat in team]
        return publish_lineup(self.member, judge_like(self.league, revision, playing, resting), resting=resting)

    def repair_options(
        self, revision: Revision, turn: Turn, resting: Sequence[Player]
    ) -> tuple[RepairOption, RepairOption] | None:
        if len(turn.candidates) < PLAYERS:
            return None

        def mend(proposal: Proposal, reason: Revision.Reason) -> RepairOption:
            teams = proposal.lineup.teams
            places = {int(seat.key): Place(side, seat.role) for side, team in enumerate(teams) for seat in team}
            publish = partial(
                publish_lineup, self.member, proposal, sheet=revision.sheet, reason=reason, resting=resting
            )
            return RepairOption(places, proposal.lineup.gap, proposal.odds, publish)

        planner = self._planner(turn, standing_wishes(revision))
        repaired = planner.repaired(seating_of([seat.player for seat in revision.seating]))
        return mend(repaired, Revision.Reason.REPAIRED), mend(planner.best(), Revision.Reason.REDRAWN)

    def _planner(self, turn: Turn, wishes: Wishes) -> Planner:
        players, facts = self.evening.players(turn.candidates), learned_facts(self.league)
        candidates = [MODELS[wishes.model or self.league.model].candidate(facts[player.pk]) for player in players]
        played = [lobby for each in self.evening.before(self.number) if each.counts for lobby in each.lobbies]
        taken = Counter((str(pk), role) for lobby in played for pk, role in lobby.roles.items())
        tonight = replace(
            wishes,
            must_play=set(map(str, turn.playing)),
            sidelined=set(map(str, self.evening.present.keys() - turn.candidates)),
            role_debts=role_debts(candidates, taken),
            seat_costs=seat_costs(candidates, taken),
            stale_splits=self._stale_splits(turn),
        )
        return Planner(self.league, players, tonight)

    def _stale_splits(self, turn: Turn) -> Sequence[Seating]:
        """Skipped games count too, so that skipping one brings other teams."""
        return [
            [list(map(str, team)) for team in lobby.teams.values() if turn.candidates.issuperset(team)]
            for each in self.evening.before(self.number)
            for lobby in each.lobbies
        ]
