from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from rosters.models import Player
from squads.engine.lineups import MODELS
from squads.engine.lineups.lobby import MAX_CANDIDATES, PLAYERS, TEAM_SIZE
from squads.engine.lineups.model import Candidate
from squads.engine.nights.memory import pair_costs
from squads.engine.nights.roles import Taken, earlier_seat_costs, role_debts, seat_costs
from squads.engine.nights.rotation import Turn
from squads.lineups.planning import Planner, Proposal, Wishes
from squads.lineups.publishing import publish_lineup
from squads.lineups.services import judge_like, seating_of, standing_wishes
from squads.models import Revision
from squads.nights.formats.base import Format, Place, PlannedTeams, RepairOption
from squads.nights.rounds import RoundSoFar
from squads.results.strengths import learned_facts
from squads.sheets.recent import recent_teams

ODDS_FOR_FRESHNESS = 0.03
MEMORY_WEIGHTS = (1.0, 0.3)  # Tried in turn, until the teams are even enough.


class LineUps(Format):
    def lobby_seats(self) -> int:
        return PLAYERS

    def for_one_lobby(self, turn: Turn) -> Turn:
        """The search chooses among those who are equally due."""
        return self.by_claims(turn).narrowed(MAX_CANDIDATES, self.seed)

    def main_roles(self) -> Mapping[int, str]:
        return {pk: facts.main_role or "" for pk, facts in learned_facts(self.league).items()}

    def plan_best(self, turn: Turn, resting: Sequence[Player]) -> PlannedTeams:
        proposal = self._freshest(turn)
        return PlannedTeams(partial(publish_lineup, self.member, proposal, resting=resting), proposal.solve_seconds)

    def plan_sides_swapped(self, revision: Revision, resting: Sequence[Player]) -> PlannedTeams:
        playing = [seat.player for team in reversed(revision.teams) for seat in team]
        proposal = judge_like(self.league, revision, playing, resting)
        return PlannedTeams(partial(publish_lineup, self.member, proposal, resting=resting))

    def repair_options(
        self, revision: Revision, turn: Turn, resting: Sequence[Player]
    ) -> tuple[RepairOption, RepairOption] | None:
        if len(turn.candidates) < PLAYERS:
            return None

        def option(proposal: Proposal, reason: Revision.Reason) -> RepairOption:
            teams = proposal.lineup.teams
            places = {int(seat.key): Place(side, seat.role) for side, team in enumerate(teams) for seat in team}
            publish = partial(
                publish_lineup, self.member, proposal, sheet=revision.sheet, reason=reason, resting=resting
            )
            return RepairOption(places, proposal.lineup.gap, proposal.odds, publish)

        standing = standing_wishes(revision)
        planner = self._planner(turn, self._tonight(turn, self._candidates(turn, standing.model), standing))
        repaired = planner.repaired(seating_of([seat.player for seat in revision.seating]))
        return option(repaired, Revision.Reason.REPAIRED), option(planner.best(), Revision.Reason.REDRAWN)

    def _freshest(self, turn: Turn) -> Proposal:
        """The line-up that remembers most, while its odds are hardly less even than those of one that does not."""
        candidates = self._candidates(turn)
        tonight, plain, seconds = self._tonight(turn, candidates, Wishes()), None, 0.0
        for wishes in self._remembering(candidates, tonight):
            fresh = self._planner(turn, wishes).best()
            seconds += fresh.solve_seconds
            if plain is None and _lean(fresh) > ODDS_FOR_FRESHNESS:
                plain = self._planner(turn, tonight).best()
                seconds += plain.solve_seconds
            if plain is None or _lean(fresh) <= _lean(plain) + ODDS_FOR_FRESHNESS:
                return replace(fresh, solve_seconds=seconds)
        return replace(plain, solve_seconds=seconds) if plain else self._planner(turn, tonight).best()

    def _remembering(self, candidates: list[Candidate], tonight: Wishes) -> Iterator[Wishes]:
        if not self.evening.night.fresh or not (games := self._recent_games):
            return
        keys = {candidate.key for candidate in candidates}
        pairs = pair_costs(keys, (team for teams in games for team in teams))
        earlier = _taken(each for night in self.evening.earlier_nights for each in night)
        seats = earlier_seat_costs(candidates, earlier)
        known = {frozenset(team) for teams in tonight.stale_splits for team in teams}
        splits = [
            [
                team
                for team in teams
                if keys.issuperset(team) and len(team) == TEAM_SIZE and frozenset(team) not in known
            ]
            for teams in games
        ]
        for weight in MEMORY_WEIGHTS:
            seat_sums = {seat: weight * cost + tonight.seat_costs.get(seat, 0) for seat, cost in seats.items()}
            yield replace(
                tonight,
                pair_costs={pair: weight * cost for pair, cost in pairs.items()},
                seat_costs={**tonight.seat_costs, **seat_sums},
                stale_splits=[*tonight.stale_splits, *splits],
            )

    @cached_property
    def _recent_games(self) -> list[list[list[str]]]:
        """Read once for all lobbies."""
        return [[list(map(str, team)) for team in teams] for teams in recent_teams(self.league, self.evening.present)]

    def _tonight(self, turn: Turn, candidates: list[Candidate], wishes: Wishes) -> Wishes:
        before = self.evening.before(self.number)
        taken = _taken(each for each in before if each.counts)
        return replace(
            wishes,
            must_play=set(map(str, turn.playing)),
            sidelined=set(map(str, self.evening.present.keys() - turn.candidates)),
            role_debts=role_debts(candidates, taken),
            seat_costs=seat_costs(candidates, taken),
            # Skipped games count too, so that skipping one brings other teams.
            stale_splits=[
                [list(map(str, team)) for team in lobby.teams.values() if turn.candidates.issuperset(team)]
                for each in before
                for lobby in each.lobbies
            ],
        )

    def _candidates(self, turn: Turn, model_name: str | None = None) -> list[Candidate]:
        model, facts = MODELS[model_name or self.league.model], learned_facts(self.league)
        return [model.candidate(facts[pk]) for pk in turn.candidates & facts.keys()]

    def _planner(self, turn: Turn, wishes: Wishes) -> Planner:
        return Planner(self.league, self.evening.players(turn.candidates), wishes)


def _taken(rounds: Iterable[RoundSoFar]) -> Taken:
    return Counter((str(pk), role) for each in rounds for lobby in each.lobbies for pk, role in lobby.roles.items())


def _lean(proposal: Proposal) -> float:
    return abs(proposal.odds - 0.5)
