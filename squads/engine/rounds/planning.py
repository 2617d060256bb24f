"""Plan the rounds: try a few starts, improve each, even out the best, and count its repeats afresh."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from squads.engine.draws import BrokenRule, Cause, Draw, Reason, Teams, draw, evaluate

from .balancing import even_out, relabelled
from .bounds import fewest_repeats, least_squares, meetings_in_plan
from .designs import circle_method, transversal_design
from .history import meetings_in, odd_size, odd_turns_in, rota
from .request import PastRound, RoundsRequest
from .rules import Floats, Ints, Quotas
from .schedule import Schedule, Score
from .starters import symmetric_plans
from .tabu_search import tabu_search

# Work is counted, never timed, so that one input and seed give one answer.
WORK_PER_SEAT, LEAST_WORK, MOST_WORK = 1000, 40_000, 1_000_000
STARTER_SHARE = 3  # times the work
MOST_PEOPLE_FOR_STARTERS = 100
RECENT_MEETING = 0.15  # weighs as much as a team's average that is off by so many standard deviations


@dataclass(frozen=True, slots=True)
class Plan:
    """Each round is a draw, with its own substitutes, values, gap and broken rules."""

    rounds: tuple[Draw, ...]
    repeats: int  # each meeting of a pair after its first, which may have been in a past round
    repeats_by_rule: int  # those of them between people whom the rules keep together
    repeated_pairs: int  # how many different pairs meet again
    optimal: bool  # proven: no rule is broken, and no plan has fewer repeats, those by rule aside


def plan_rounds(request: RoundsRequest) -> Plan:
    planner = _Planner(replace(request, draw=replace(request.draw, avoid=(), reserves=())))
    return planner.measured(planner.evened(planner.searched()))


class _Planner:
    def __init__(self, request: RoundsRequest) -> None:
        self.request, self.people, self.sizes = request, len(request.draw.entrants), request.draw.sizes
        self.random = np.random.default_rng(Random(f"rounds {request.draw.seed}").getrandbits(64))
        self.work = min(max(WORK_PER_SEAT * self.people * request.rounds, LEAST_WORK), MOST_WORK)
        self.met = meetings_in(request.past, self.people)
        self.odd_turns = odd_turns_in(request.past, self.people, odd_size(self.sizes.teams))
        self.playing = rota(request, self.random)
        self.model = draw(replace(request.draw, balanced=False, history=()))
        # A rule that fails with these substitutes may hold with others; with none, it fails in every round.
        given_up = [] if self.sizes.substitutes else [broken.rule for broken in self.model.broken_rules]
        self.quotas = Quotas(request.draw, [rule for rule in request.draw.rules if rule not in given_up], self.playing)
        self.fewest = fewest_repeats(request, self.met)

    def searched(self) -> Ints:
        dealt = self._dealt()
        floor = self._floor(dealt)
        best = self._schedule(dealt).score(), dealt
        for seats, work in self._starts(dealt):
            found = tabu_search(self._schedule(seats), floor, work, self.random)
            best = min(best, found, key=lambda result: result[0])
            if best[0][:2] <= floor[:2]:
                break
        return tabu_search(self._schedule(best[1]), floor, self.work // 5, self.random)[1]

    def evened(self, seats: Ints) -> Ints:
        asked, ratings = self.request.draw, self._ratings()
        recent = meetings_in([PastRound(teams) for teams in asked.history], self.people).astype(float)
        if not (ratings.any() or recent.any()):
            return seats
        averaged = asked.measure == "average"
        if recent.any() and np.ptp(ratings):
            ratings /= RECENT_MEETING * ratings.std() * (1 if averaged else max(self.sizes.teams))
        if not self.request.past:
            seats = relabelled(seats, ratings, recent, self.quotas.kind, averaged, self.work // 4)
        schedule = self._schedule(seats)
        even_out(schedule, ratings, recent, averaged, self.work // 2, self.random)
        return schedule.seats

    def measured(self, seats: Ints) -> Plan:
        rounds = [
            self._round(tuple(tuple(sorted(team[team < self.people].tolist())) for team in teams)) for teams in seats
        ]
        new = meetings_in([PastRound(one.teams) for one in rounds], self.people)
        again = np.triu(new - ((new > 0) & (self.met == 0)))
        repeats, by_rule = int(again.sum()), int(again[self.quotas.block[:, None] == self.quotas.block].sum())
        optimal = repeats in (by_rule, self.fewest) and not any(one.broken_rules for one in rounds)
        return Plan(tuple(rounds), repeats, by_rule, int(np.count_nonzero(again)), optimal)

    def _ratings(self) -> Floats:
        """From 0 to 1, and all 0 where there is nothing to balance."""
        asked = self.request.draw
        given = np.array([entrant.rating for entrant in asked.entrants], float)
        if asked.measure == "total":
            given = np.maximum(given + asked.head_worth, 0)
        if not asked.balanced or not (given > 0).any():
            return np.zeros(self.people)
        ratings: Floats = given / np.nanmax(given)
        return np.nan_to_num(ratings, nan=float(np.nanmean(ratings)))

    def _round(self, teams: Teams) -> Draw:
        measured = evaluate(replace(self.request.draw, history=()), teams)
        explained = {} if self.sizes.substitutes else {broken.rule: broken for broken in self.model.broken_rules}
        rules = [broken.rule for broken in measured.broken_rules]
        broken = tuple(explained.get(rule, BrokenRule(rule, Reason(Cause.NOT_FOUND))) for rule in rules)
        return replace(measured, broken_rules=broken)

    def _schedule(self, seats: Ints) -> Schedule:
        return Schedule(seats, self.met, self.odd_turns, self.quotas)

    def _floor(self, seats: Ints) -> Score:
        """A score at which to stop looking."""
        schedule = self._schedule(seats)
        counts = self.met[np.triu(schedule.counted[:-1, :-1]) > 0]
        past_repeats = int(counts.sum()) - int(np.count_nonzero(counts))
        added = int(schedule.met.sum()) // 2 - int(counts.sum())
        repeats = self.fewest if added == meetings_in_plan(self.request) else max(added - int((counts == 0).sum()), 0)
        squares = max(least_squares(counts, added), int(counts @ counts) + added + 2 * repeats)
        odd_squares = least_squares(self.odd_turns, int((schedule.odd_turns - self.odd_turns).sum()))
        return Score(0, past_repeats + repeats, squares, odd_squares)

    def _dealt(self) -> Ints:
        """The model draw in every round, with people shuffled among those who are alike under the rules."""
        model = np.full((len(self.sizes.teams), max(self.sizes.teams)), self.people)
        for row, team in zip(model, self.model.teams, strict=True):
            row[: len(team)] = team
        seats, kind = np.stack([model] * self.request.rounds), self.quotas.kind
        for teams, plays in zip(seats, self.playing, strict=True):
            seated = model[model < self.people]
            seated[~plays[seated]] = [person for person in self.model.substitutes if plays[person]]
            shuffled = self.random.permutation(seated)
            seated[np.argsort(kind[seated], stable=True)] = shuffled[np.argsort(kind[shuffled], stable=True)]
            teams[model < self.people] = seated
        return seats

    def _starts(self, dealt: Ints) -> Iterator[tuple[Ints, int]]:
        """Seats to search from, each with its share of the work. Symmetry knows nothing of the past or of a rota."""
        teams, rounds, fresh = len(self.sizes.teams), self.request.rounds, not self.met.any()
        if fresh and (design := self._design()) is not None:
            yield self._seated(design, dealt), self.work // 8
        symmetric = fresh and not self.sizes.substitutes and 2 * teams < self.people <= MOST_PEOPLE_FOR_STARTERS
        yield dealt, self.work // (4 if symmetric and not self.quotas.count else 1)
        if symmetric:
            work = min(STARTER_SHARE * self.work, MOST_WORK)
            for plan in symmetric_plans(self.sizes.teams, rounds, work, self.random):
                yield self._seated(plan, dealt), self.work // 20

    def _design(self) -> Ints | None:
        if not self.sizes.substitutes:
            is_pairs = self.sizes.teams.count(2) == self.people // 2 and max(self.sizes.teams) == 2
            return circle_method(self.people) if is_pairs else transversal_design(self.people, len(self.sizes.teams))
        one_bye = self.sizes.substitutes == 1 and set(self.sizes.teams) == {2}
        return circle_method(self.people) if one_bye and not self.request.past and not self.quotas.count else None

    def _seated(self, design: Ints, dealt: Ints) -> Ints:
        """A design's teams in the dealt seats. One with too few rounds starts again with the people shuffled."""
        seats = dealt.copy()
        by_size = np.argsort((dealt[0] == self.people).sum(axis=1), stable=True)
        team, place = np.nonzero(dealt[0, by_size] < self.people)
        for number in range(len(seats)):
            if number % len(design) == 0:
                names = self.random.permutation(self.people)
            team_of = design[number % len(design)]
            in_order = np.lexsort((team_of, -np.bincount(team_of)[team_of]))
            seats[number, by_size[team], place] = names[in_order[: len(team)]]
        return seats
