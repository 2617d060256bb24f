from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rosters.models import Player
from squads.draws.entrants import LeagueEntrants
from squads.draws.options import Options
from squads.draws.revisions import split_of
from squads.draws.services.saved import Draft, publish_split
from squads.draws.splits import Grouping, Split, draw_request
from squads.draws.wording import broken_text
from squads.engine import draws as engine
from squads.engine.draws.rules.constraints import demands_of
from squads.engine.nights.memory import bench_order
from squads.engine.nights.rotation import Turn
from squads.engine.nights.substitutes import Aims, mended
from squads.models import Night, Revision
from squads.nights.formats.base import Format, Place, PlannedTeams, RepairOption
from squads.results.strengths import head_worth, sees_strengths

# A small group has few even splits. Steering clear of more than these would force lopsided ones.
ROUNDS_AVOIDED = 3
RULE_ON_THE_BENCH = "A rule is broken, because someone it needs has to sit out. An admin can see more."


class Draws(Format):
    def lobby_seats(self) -> int:
        night, present = self.evening.night, len(self.evening.present)
        if self.league.is_lol:
            return max(night.team_count, present - present % night.team_count)  # Four against three is no game.
        if night.keeps_teams:
            return present
        if night.team_size:
            return night.team_count * night.team_size
        return max(night.team_count, present - len(self.evening.volunteers(self.number)))

    def for_one_lobby(self, turn: Turn) -> Turn:
        """Those with the least claim to play sit out, unless a rule needs them and others are as due."""
        playing, teams = len(turn.candidates) - turn.open_rests, self.evening.night.team_count
        if not turn.either or playing < teams:
            return turn.narrowed(playing, self.seed)
        everyone = LeagueEntrants(self.member, self.evening.players(turn.candidates | turn.resting))
        either = bench_order(turn.either, self.claims, self.seed)
        turns = engine.Turns([everyone.place[pk] for pk in turn.resting], [everyone.place[pk] for pk in either])
        request = self._request(everyone, playing, teams)
        bench = engine.draw(replace(request, balanced=False, turns=turns)).substitutes
        resting = frozenset(everyone.players[person].pk for person in bench)
        return Turn(turn.candidates - resting, resting)

    def main_roles(self) -> Mapping[int, str]:
        return {}

    def plan_best(self, turn: Turn, resting: Sequence[Player]) -> PlannedTeams:
        entrants = LeagueEntrants(self.member, self.evening.players(turn.candidates), resting)
        split = entrants.draw(self.options(len(entrants.players), self.evening.night.team_count), self._avoided())
        return PlannedTeams(partial(publish_split, entrants, split), split.solve_seconds)

    def plan_sides_swapped(self, revision: Revision, resting: Sequence[Player]) -> PlannedTeams:
        teams = [[seat.player_id for seat in team] for team in reversed(revision.teams)]
        entrants = LeagueEntrants(self.member, self.evening.players(pk for team in teams for pk in team), resting)
        split = entrants.measure(self.options(len(entrants.players), len(teams)), teams)
        return PlannedTeams(partial(publish_split, entrants, replace(split, given="rematch")))

    def repair_options(
        self, revision: Revision, turn: Turn, resting: Sequence[Player]
    ) -> tuple[RepairOption, RepairOption] | None:
        if len(turn.candidates) < len(revision.teams):
            return None
        return self.mended(revision, turn.candidates, resting, {}), self.redrawn(revision, turn.candidates, resting)

    def mended(
        self, revision: Revision, playing: Collection[int], resting: Sequence[Player], bibs: Mapping[int, int]
    ) -> RepairOption:
        """The revision's teams with just these people in them. `bibs` are the teams that any of them were last in."""
        entrants = LeagueEntrants(self.member, self.evening.players(playing), resting)
        teams = [[seat.player_id for seat in team if seat.player_id in playing] for team in revision.teams]
        options = self.options(len(playing), len(teams))
        if sum(map(len, teams)) < len(playing) or len(playing) < sum(map(len, revision.teams)):
            teams = mended(teams, set(playing).difference(*teams), self._aims(entrants, options, bibs))
        split = replace(entrants.measure(options, teams), given="regroup" if len(teams) > 2 else "repair")
        return self._next_revision(revision, entrants, split)

    def redrawn(self, revision: Revision, playing: Collection[int], resting: Sequence[Player]) -> RepairOption:
        entrants = LeagueEntrants(self.member, self.evening.players(playing), resting)
        split = entrants.draw(self.options(len(playing), len(revision.teams)), sheet=revision.sheet)
        return self._next_revision(revision, entrants, split)

    def options(self, playing: int, teams: int) -> Options:
        night = self.evening.night
        counts_heads = self.has_extra_player(playing, teams) and night.extra_player != Night.ExtraPlayer.ROTATES
        return Options(
            teams=teams,
            measure="total" if counts_heads else "average",
            head_worth=head_worth(self.league) if counts_heads else 0,
            names="colors" if teams > 2 else "numbers",
            seed=self.seed,
            spread_positions=True,
            fresh=night.fresh,
        )

    def has_extra_player(self, playing: int, teams: int) -> bool:
        """Those beyond the team size are none: they can only rotate."""
        size = self.evening.night.team_size
        return not self.league.is_lol and playing % teams > 0 and not (size and playing > teams * size)

    def bench_notes(self, revision: Revision) -> list[str]:
        """A draw is made of those who play, so it knows nothing of rules that lack someone else."""
        here = [
            seat.player for seat in revision.seating if seat.team is not None or seat.player_id in self.evening.present
        ]
        teams = [[seat.player_id for seat in team] for team in revision.teams]
        everyone = LeagueEntrants(self.member, here)
        playing = {everyone.place[pk] for team in teams for pk in team}
        broken = [
            engine.BrokenRule(demand.rule, fault)
            for demand in demands_of(self._request(everyone, len(playing), len(teams)), set())
            if (fault := demand.fault(len(playing.intersection(demand.people)), len(teams)))
            and fault.cause is engine.Cause.SITS_OUT
        ]
        if not (broken and sees_strengths(self.member)):
            return [RULE_ON_THE_BENCH] if broken else []
        split = everyone.measure(Options(teams=len(teams)), teams)
        return [broken_text(split, each) for each in broken]

    def _request(self, entrants: LeagueEntrants, playing: int, teams: int) -> engine.DrawRequest:
        sizes = engine.Sizes(engine.plan_sizes(playing, teams).teams, len(entrants.players) - playing)
        options = Options(teams=teams, seed=self.seed, spread_positions=True)
        return draw_request(entrants.people, options, entrants.rules(teams), sizes)

    def _aims(self, entrants: LeagueEntrants, options: Options, bibs: Mapping[int, int]) -> Aims:
        assert options.teams
        apart, together = [], []
        for demand in demands_of(self._request(entrants, len(entrants.players), options.teams), set()):
            group = {entrants.players[person].pk for person in demand.people}
            if isinstance(demand.rule, engine.Spread | engine.Apart):
                apart.append(group)
            elif isinstance(demand.rule, engine.Together):
                together.append(group)
        ratings = {pk: rating + options.head_worth for pk, rating in self.strengths.items()}
        return Aims(ratings, options.measure == "total", bibs, apart, together)

    def _next_revision(self, revision: Revision, entrants: LeagueEntrants, split: Split) -> RepairOption:
        same_names = replace(split.options, names=split_of(revision).options.names)
        draft = Draft(entrants, replace(split, options=same_names), revision)
        teams = enumerate(split.draw.teams)
        places = {entrants.players[person].pk: Place(index) for index, team in teams for person in team}
        return RepairOption(places, split.draw.gap, draft.odds, lambda: draft.publish(revision.sheet).revision)

    def _avoided(self) -> list[Grouping]:
        """A fresh draw knows the games that were played, but not those that were skipped."""
        recent = self.evening.before(self.number)[-ROUNDS_AVOIDED:]
        avoided = [each for each in recent if not (self.evening.night.fresh and each.counts)]
        return [list(lobby.teams.values()) for each in avoided for lobby in each.lobbies]
